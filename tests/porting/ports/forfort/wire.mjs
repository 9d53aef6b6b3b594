// Moves, states and views, to and from the protocol's JSON.

import { ARMY, RING, cardNamed } from "./components.mjs";
import { Player, Table, dungeonOf } from "./table.mjs";

const readSeat = (word) => Number(word.slice(1)) - 1;
const writeSeat = (seat) => `P${seat + 1}`;

function readAim([symbol, first, second]) {
  if (symbol === "mason") return { symbol, fetched: cardNamed(first), location: second };
  if (symbol === "drawbridge") return { symbol, location: first };
  return { symbol, enemy: readSeat(first), location: second };
}

export function readMove(text) {
  const [who, type, ...words] = text.split(" ");
  const move = { seat: readSeat(who), type };
  if (type === "camp") return { ...move, location: words[0] };
  if (type === "repel") return { ...move, card: ARMY, location: words[0] };
  if (type === "power") return { ...move, ...readAim(words) };
  if (type === "use") return { ...move, card: cardNamed(words[0]), ...readAim(words.slice(1)) };
  if (type === "invade") {
    const [enemy, location, heading] = words;
    return { ...move, card: ARMY, enemy: readSeat(enemy), location, heading };
  }
  return { ...move, card: cardNamed(words[0]), location: words[1] };
}

export function writeMove({ seat, type, card, symbol, fetched, enemy, location, heading }) {
  const shown = type === "invade" || type === "repel" ? undefined : card;
  const target = enemy === undefined ? undefined : writeSeat(enemy);
  const words = [type, shown?.name, symbol, fetched?.name, target, location, heading];
  return [writeSeat(seat), ...words.filter(Boolean)].join(" ");
}

export function readState(state) {
  const table = new Table(state.options, state.edition);
  table.phase = state.phase;
  table.turn = state.turn;
  table.lastTurn = state.last_turn;
  table.waiting = Object.entries(state.waiting).flatMap(([effect, n]) => Array(n).fill(effect));
  table.players = state.players.map(readPlayer);
  for (const owner of table.players) {
    for (const { fort, location, heading } of state.players[owner.seat].armies) {
      table.addArmy(owner, table.players[fort], location, heading);
    }
  }
  return table;
}

function readPlayer({ hand, dungeon, fort, discards, reserve }, seat) {
  const player = new Player(seat);
  player.hand = hand.map(cardNamed);
  player.dungeon = dungeonOf(dungeon);
  player.discards = discards.map(cardNamed);
  player.reserve = reserve;
  for (const [location, stack] of Object.entries(fort)) {
    player.stacks[location] = stack.map(cardNamed).reverse();
  }
  const tops = RING.map((location) => player.top(location));
  player.wallCount = tops.filter((top) => top?.wall).length;
  player.campCount = tops.filter((top) => top?.camp).length;
  player.out = dungeon.length === 0;
  return player;
}

const names = (cards) => cards.map(({ name }) => name);

function writeTable({ options, edition, phase, turn, lastTurn, waiting }) {
  const counts = {};
  for (const effect of waiting) counts[effect] = (counts[effect] ?? 0) + 1;
  return { options, edition, phase, turn, last_turn: lastTurn, waiting: counts };
}

function writeOpenCards({ stacks, discards, reserve, armies }) {
  const used = RING.filter((location) => stacks[location].length > 0);
  return {
    fort: Object.fromEntries(used.map((location) => [location, names(stacks[location]).reverse()])),
    discards: names(discards),
    reserve,
    armies: armies.map(({ fort, location, heading }) => ({ fort: fort.seat, location, heading })),
  };
}

export function writeState(table) {
  const players = table.players.map((player) => ({
    hand: names(player.hand),
    dungeon: player.dungeon.map(({ card, arrows }) => ({ card: card.name, arrows })).reverse(),
    ...writeOpenCards(player),
  }));
  return { ...writeTable(table), players };
}

export function writeView(table, seat) {
  const players = table.players.map((other) => ({
    hand_size: other.hand.length,
    dungeon_size: other.dungeon.length,
    arrows: other.arrows,
    ...writeOpenCards(other),
  }));
  return { seat, ...writeTable(table), hand: names(table.players[seat].hand), players };
}
