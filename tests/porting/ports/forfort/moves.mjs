// What a legal move does, up to the next decision.

import { legalPowers } from "./checks.mjs";
import {
  AHEAD, BUILDER_CAMP, HELPING_CAMP, anticlockwise, clockwise, effectOf,
} from "./components.mjs";
import { Player, Table, dungeonOf, takeOut } from "./table.mjs";

export function deal({ options, edition, shuffles }) {
  const table = new Table(options, edition);
  table.players = shuffles.map((shuffle, seat) => {
    const player = new Player(seat);
    player.dungeon = dungeonOf(shuffle);
    for (let dealt = 0; dealt < 3; dealt++) player.draw();
    return player;
  });
  return table;
}

export function play(table, move) {
  const me = table.current;
  if (move.type === "camp") return placeBuilderCamp(table, me, move.location);
  if (move.type === "power") {
    playPower(table, me, move);
    if (me.complete) return endGame(table);
  } else {
    act(table, me, move);
    if (me.complete) return endGame(table);
  }
  if (legalPowers(table).length === 0) endTurn(table, me);
}

function placeBuilderCamp(table, me, location) {
  me.put(BUILDER_CAMP, location);
  table.turn = (table.turn + 1) % table.players.length;
  if (table.turn === 0) table.phase = "turns";
}

// Actions

function act(table, me, move) {
  const { card, location } = move;
  takeOut(me.hand, card);
  switch (move.type) {
    case "build":
      me.put(card, location);
      triggerPowers(table, me, card, location);
      break;
    case "invade":
      table.addArmy(me, table.players[move.enemy], location, move.heading);
      break;
    case "repel":
      table.discardArmy(me.invaders.get(location));
      me.discards.push(card);
      break;
    case "use":
      useSymbol(table, me, move);
      me.discards.push(move.card);
      break;
    default:
      me.discards.push(card);
  }
}

function useSymbol(table, me, { symbol, enemy, fetched, location }) {
  const victim = table.players[enemy];
  switch (effectOf(symbol)) {
    case "trebuchet":
      if (location === "dungeon") victim.loseDungeonCards(1);
      else hit(table, victim, location);
      break;
    case "ram":
      hit(table, victim, location);
      break;
    case "siege":
      victim.loseDungeonCards(1 + me.armies.filter((army) => army.fort === victim).length);
      break;
    case "mason":
      takeOut(me.discards, fetched);
      me.put(fetched, location);
      if (fetched.wall) triggerPowers(table, me, fetched, location);
      break;
    case "drawbridge":
      me.reserve--;
      me.put(HELPING_CAMP, location);
  }
}

function hit(table, victim, location) {
  if (table.options.hit === "top-card") victim.destroyTop(location);
  else victim.destroyStack(location);
}

// Powers

const combine = (end, other) => Boolean(end && other) && effectOf(end) === effectOf(other);

function triggerPowers(table, me, wall, location) {
  const earned = [];
  if (combine(wall.left, me.top(anticlockwise(location))?.right)) earned.push(effectOf(wall.left));
  if (combine(wall.right, me.top(clockwise(location))?.left)) earned.push(effectOf(wall.right));
  for (const effect of earned) {
    table.waiting.push(...Array(table.board.times[effect]).fill(effect));
  }
}

function playPower(table, me, { symbol: power, enemy, fetched, location }) {
  const foe = table.players[enemy];
  takeOut(table.waiting, power);
  if (power === "trebuchet" || power === "ram") {
    hit(table, foe, location);
  } else if (power === "siege") {
    const besiegers = [...foe.invaders.values()].filter((army) => army.owner === me);
    foe.loseDungeonCards(1 + besiegers.length);
  } else if (power === "mason") {
    rebuild(table, me, fetched, location);
  } else {
    me.put(HELPING_CAMP, location);
    me.reserve -= 1;
  }
}

function rebuild(table, me, piece, location) {
  takeOut(me.discards, piece);
  me.put(piece, location);
  if (piece.wall) triggerPowers(table, me, piece, location);
}

// Between two turns

function endGame(table) {
  table.phase = "over";
  table.waiting = [];
}

function endTurn(table, me) {
  table.waiting.length = 0;
  const skipsDraw = table.lastTurn && table.options["last-turn-draw"] === "skipped";
  if (!skipsDraw) me.draw();
  const playersIn = table.players.filter((player) => !player.out).length;
  if (table.lastTurn || playersIn === 0) return endGame(table);
  do {
    table.turn = (table.turn + 1) % table.players.length;
  } while (table.current.out);
  table.lastTurn = playersIn === 1;
  for (const army of [...table.current.armies]) march(table, army);
}

function march(table, army) {
  const { fort } = army;
  const ahead = AHEAD[army.heading][army.location];
  if (!ahead) return table.discardArmy(army);
  if (fort.top(ahead)?.tower) return table.discardArmy(army);
  if (fort.invaders.has(ahead)) return table.discardArmy(army);
  fort.destroyStack(ahead);
  fort.invaders.delete(army.location);
  fort.invaders.set(ahead, army);
  army.location = ahead;
}

// The result

function points(player) {
  return {
    fortifications: 2 * player.wallCount,
    armies: player.armies.length,
    dungeon: player.out ? 0 : 2,
    reserve: player.reserve,
  };
}

export function outcome(table) {
  if (table.phase !== "over") return null;
  const parts = table.players.map(points);
  const scores = parts.map((part) => Object.values(part).reduce((sum, each) => sum + each));
  const completed = table.current.complete;
  const onlySurvivor = table.options["out-players"] === "cannot-win" && table.lastTurn;
  const contenders = completed || onlySurvivor ? [table.turn] : [...scores.keys()];
  const best = Math.max(...contenders.map((seat) => scores[seat]));
  const winners = contenders.filter((seat) => scores[seat] === best);
  return { winners, scores, points: parts, fort_completed: completed };
}
