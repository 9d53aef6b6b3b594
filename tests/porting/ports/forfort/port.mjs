// A port of Forfort, written from the documentation alone, in which to seed a porter's bugs.
// Unlike the reference it changes its table in place and keeps counters.
// Run it with `rulespec conform -- node port.mjs`. With `--follow-only` it neither loads nor
// writes a state.

import { createInterface } from "node:readline";
import { checkMove, checkSetup, legalMoves } from "./checks.mjs";
import { STAND_IN } from "./components.mjs";
import { deal, outcome, play } from "./moves.mjs";
import { readMove, readState, writeMove, writeState, writeView } from "./wire.mjs";

const OPTIONS = {
  "camp-waiver": ["own-location", "whole-fort"],
  hit: ["whole-stack", "top-card"],
  "trebuchet-range": ["exact", "up-to"],
  "out-players": ["can-win", "cannot-win"],
  "last-turn-draw": ["drawn", "skipped"],
};

const refused = (rule) => ({ refused: [`forfort.${rule}`] });

/** For each legal move, the number of sequences of exactly `depth` moves that begin with it. */
function perft(state, depth) {
  const counts = {};
  for (const move of legalMoves(readState(state))) {
    let count = 1;
    if (depth > 1) {
      const table = readState(state);
      play(table, move);
      count = Object.values(perft(writeState(table), depth - 1)).reduce((sum, n) => sum + n, 0);
    }
    counts[writeMove(move)] = count;
  }
  return counts;
}

/** The steps of `follow`, on one running game. */
function follower(setup) {
  const accepted = [];
  let table = deal(setup);
  return {
    move(step) {
      const move = readMove(step.move);
      const broken = checkMove(table, move);
      if (broken) return refused(broken);
      play(table, move);
      accepted.push(move);
      return { accepted: true };
    },
    undo() {
      accepted.pop();
      table = deal(setup);
      for (const move of accepted) play(table, move);
      return {};
    },
    to_move: () => ({ to_move: table.phase === "over" ? [] : [table.turn] }),
    legal: () => ({ moves: legalMoves(table).map(writeMove) }),
    view: ({ seat }) => ({ view: writeView(table, seat) }),
    outcome: () => ({ outcome: outcome(table) }),
  };
}

const operations = {
  follow({ setup, steps }) {
    const broken = checkSetup(setup);
    if (broken) return refused(broken);
    const game = follower(setup);
    return { answers: steps.map((step) => game[step.op](step)) };
  },
  start({ setup }) {
    const broken = checkSetup(setup);
    return broken ? refused(broken) : { state: writeState(deal(setup)) };
  },
  apply(request) {
    const [table, move] = [readState(request.state), readMove(request.move)];
    const broken = checkMove(table, move);
    if (broken) return refused(broken);
    play(table, move);
    return { state: writeState(table) };
  },
  legal: ({ state }) => ({ moves: legalMoves(readState(state)).map(writeMove) }),
  view: ({ state, seat }) => ({ view: writeView(readState(state), seat) }),
  outcome: ({ state }) => ({ outcome: outcome(readState(state)) }),
  play({ setup, moves }) {
    const table = deal(setup);
    for (const move of moves.map(readMove)) {
      const broken = checkMove(table, move);
      if (broken) return refused(broken);
      play(table, move);
    }
    return { state: writeState(table) };
  },
  perft: ({ state, depth }) => ({ counts: perft(state, depth) }),
  edition: () => ({ edition: STAND_IN }),
};

const offered = process.argv.includes("--follow-only") ? ["follow"] : Object.keys(operations);

const hello = {
  format: 1,
  name: "the JavaScript Forfort",
  games: { forfort: { operations: offered, options: OPTIONS, editions: "any" } },
};

function answer(request) {
  try {
    return request.op === "hello" ? hello : operations[request.op](request);
  } catch (error) {
    return { error: String(error) };
  }
}

createInterface({ input: process.stdin }).on("line", (line) => {
  const request = JSON.parse(line);
  console.log(JSON.stringify({ id: request.id, ...answer(request) }));
});
