// Défifoo Orange, from the deal to the last card. A state is the protocol's JSON, and is never
// changed: a move returns a new one. A move is { seat, card, space }, with a null space to forfeit.

export const CONTINENTS = ["A", "B", "C", "D", "E", "F", "G"];
const DECK = { straw: 7, wood: 5, stone: 3, fire: 1, lightning: 1 };
const HAND_SIZE = 5;
const ROUNDS = 17;

export const spacesOf = (continent) => [1, 2, 3, 4, 5, 6, 7, 8].map((n) => continent + n);
export const topOf = (state, space) => state.board[space]?.[0];
export const isOver = (state) => state.round > ROUNDS;
const hasActed = (player) => player.face_down !== null;

/** The seats that have yet to act in this round. */
export function toMove(state) {
  return isOver(state) ? [] : [...state.players.keys()].filter((n) => !hasActed(state.players[n]));
}

// Setting up

/** The first rule that a set-up breaks, or null. */
export function setupRefusal({ continents, youngest_first, shuffles }) {
  if (shuffles.length < 2 || shuffles.length > 6) return "players";
  if (continents.length === 0 || new Set(continents).size < continents.length) return "table-size";
  if (!sameItems(youngest_first, [...shuffles.keys()])) return "age-order";
  const deck = Object.entries(DECK).flatMap(([card, count]) => Array(count).fill(card));
  if (!shuffles.every((shuffle) => sameItems(shuffle, deck))) return "deck";
  return null;
}

const sameItems = (a, b) => [...a].sort().join() === [...b].sort().join();

export function deal({ options, continents, youngest_first, shuffles }) {
  const players = shuffles.map((shuffle) => ({
    hand: shuffle.slice(0, HAND_SIZE),
    pile: shuffle.slice(HAND_SIZE),
    face_down: null,
    aside: {},
  }));
  return { options, continents, youngest_first, round: 1, players, board: {} };
}

// Is a move legal?

/** The first rule that a move breaks, or null. */
export function refusal(state, { seat, card, space }) {
  if (isOver(state)) return "end";
  const player = state.players[seat];
  if (!player) return "seats";
  if (hasActed(player)) return "one-card-a-round";
  if (!player.hand.includes(card)) return "card-from-hand";
  if (space !== null) return placementRefusal(state, card, space);
  const mustPlace = state.options.forfeit === "only-when-stuck";
  return mustPlace && canPlace(state, player) ? "when-to-forfeit" : null;
}

function placementRefusal(state, card, space) {
  if (!state.continents.includes(space[0])) return "continent-on-table";
  if (state.players.some((player) => player.face_down?.space === space)) return "first-come";
  if (state.options["misplaced-card"] === "wasted") return null;
  return coverRefusal(card, topOf(state, space)?.card);
}

/** The rule that keeps a card off the top card of a space (undefined if it is free), or null. */
function coverRefusal(card, top) {
  if (card === "lightning") return null;
  if (top === "fire") return "burnt-space";
  if (card === "straw" && top) return "straw-placement";
  if (card === "wood" && (top === "wood" || top === "stone")) return "wood-placement";
  if (card === "stone" && top === "stone") return "stone-placement";
  if (card === "fire" && !top) return "fire-needs-a-house";
  if (card === "fire" && top === "stone") return "stone-does-not-burn";
  return null;
}

function canPlace(state, player) {
  const spaces = state.continents.flatMap(spacesOf);
  return player.hand.some((card) => spaces.some((space) => !placementRefusal(state, card, space)));
}

export function legalMoves(state) {
  const targets = [...state.continents.flatMap(spacesOf), null];
  const candidates = state.players.flatMap(({ hand }, seat) =>
    [...new Set(hand)].flatMap((card) => targets.map((space) => ({ seat, card, space }))),
  );
  return candidates.filter((move) => !refusal(state, move));
}

// What a legal move does

export function apply(before, { seat, card, space }) {
  const state = structuredClone(before);
  const player = state.players[seat];
  player.hand.splice(player.hand.indexOf(card), 1);
  player.face_down = { card, space };
  if (state.players.every(hasActed)) {
    for (const owner of state.players.keys()) reveal(state, owner);
    state.players.forEach(draw);
    state.round += 1;
  }
  return state;
}

function reveal(state, owner) {
  const { card, space } = state.players[owner].face_down;
  state.players[owner].face_down = null;
  if (space === null) return setAside(state, { owner, card }); // forfeited
  const stack = state.board[space] ?? [];
  if (coverRefusal(card, stack[0]?.card)) return setAside(state, { owner, card }); // wasted
  if (card === "lightning") {
    for (const struck of [{ owner, card }, ...stack]) setAside(state, struck);
    delete state.board[space];
  } else {
    state.board[space] = [{ owner, card }, ...stack];
  }
}

function setAside(state, { owner, card }) {
  const { aside } = state.players[owner];
  aside[card] = (aside[card] ?? 0) + 1;
}

function draw({ hand, pile }) {
  if (pile.length > 0) hand.push(pile.shift());
}

// Who knows what

export function view(state, seat) {
  const { options, continents, youngest_first, round, board } = state;
  const { hand, face_down } = state.players[seat];
  const players = state.players.map((player) => ({
    hand_size: player.hand.length,
    pile_size: player.pile.length,
    has_acted: hasActed(player),
    space: player.face_down?.space ?? null,
    aside: player.aside,
  }));
  return { seat, options, continents, youngest_first, round, board, hand, face_down, players };
}
