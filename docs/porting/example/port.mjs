// The protocol adapter: one JSON request a line in, one answer a line out. It holds no rule.
// Run it with `rulespec conform -- node port.mjs`.

import { createInterface } from "node:readline";
import { apply, deal, legalMoves, refusal, setupRefusal, toMove, view } from "./rules.mjs";
import { addToSeries, newSeries, outcome, seriesRefusal } from "./scoring.mjs";

const OPTIONS = {
  "misplaced-card": ["refused", "wasted"],
  forfeit: ["any-time", "only-when-stuck"],
  "empty-continent": ["nobody", "youngest"],
  "game-tie": ["shared", "youngest"],
};

function readMove(text) {
  const [player, first, second] = text.split(" ");
  const seat = Number(player.slice(1)) - 1;
  if (first === "forfeit") return { seat, card: second, space: null };
  return { seat, card: first, space: second };
}

function writeMove({ seat, card, space }) {
  return space === null ? `P${seat + 1} forfeit ${card}` : `P${seat + 1} ${card} ${space}`;
}

/** The number of sequences of exactly `depth` legal moves that begin with this one. */
function sequences(state, move, depth) {
  if (depth === 1) return 1;
  const next = apply(state, move);
  return legalMoves(next).reduce((sum, reply) => sum + sequences(next, reply, depth - 1), 0);
}

const refused = (rule) => ({ refused: [`defifoo.${rule}`] });

/** What can be asked of a position, along a game or on its own. */
const questions = {
  to_move: (state) => ({ to_move: toMove(state) }),
  legal: (state) => ({ moves: legalMoves(state).map(writeMove) }),
  view: (state, { seat }) => ({ view: view(state, seat) }),
  outcome: (state) => ({ outcome: outcome(state) }),
};

const operations = {
  // This one operation is enough to be tested. It needs only a set-up and moves.
  follow({ setup, steps }) {
    const broken = setupRefusal(setup);
    if (broken) return refused(broken);
    const states = [deal(setup)];
    const take = (step) => {
      const state = states.at(-1);
      if (step.op in questions) return questions[step.op](state, step);
      if (step.op === "undo") {
        states.pop();
        return {};
      }
      const broken = refusal(state, readMove(step.move));
      if (broken) return refused(broken);
      states.push(apply(state, readMove(step.move)));
      return { accepted: true };
    };
    return { answers: steps.map(take) };
  },

  // The rest is optional. All but `series` load or write whole states.
  start({ setup }) {
    const broken = setupRefusal(setup);
    return broken ? refused(broken) : { state: deal(setup) };
  },
  apply({ state, move }) {
    const broken = refusal(state, readMove(move));
    return broken ? refused(broken) : { state: apply(state, readMove(move)) };
  },
  legal: ({ state }) => questions.legal(state),
  view: ({ state, seat }) => questions.view(state, { seat }),
  outcome: ({ state }) => questions.outcome(state),
  play: ({ setup, moves }) => ({ state: moves.map(readMove).reduce(apply, deal(setup)) }),
  perft({ state, depth }) {
    const entry = (move) => [writeMove(move), sequences(state, move, depth)];
    return { counts: Object.fromEntries(legalMoves(state).map(entry)) };
  },
  series({ outcomes }) {
    let series = newSeries(outcomes[0]);
    for (const game of outcomes) {
      const broken = seriesRefusal(series, game);
      if (broken) return refused(broken);
      series = addToSeries(series, game);
    }
    return { series };
  },
};

const hello = {
  format: 1,
  name: "the JavaScript example",
  games: { defifoo: { operations: Object.keys(operations), options: OPTIONS } },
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
