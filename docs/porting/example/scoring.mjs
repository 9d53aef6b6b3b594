// Who wins a continent, a game and a series.

import { CONTINENTS, isOver, spacesOf, topOf } from "./rules.mjs";

/** The items that are level on the highest value. */
function leaders(items, value) {
  const best = Math.max(...items.map(value));
  return items.filter((item) => value(item) === best);
}

const youngest = (state, seats) => state.youngest_first.find((seat) => seats.includes(seat));

function tally(state, continent, seat) {
  const visible = spacesOf(continent).flatMap((space) => topOf(state, space) ?? []);
  const count = (kind) => visible.filter((top) => top.owner === seat && top.card === kind).length;
  const [stone, wood, straw] = ["stone", "wood", "straw"].map(count);
  return { seat, houses: stone + wood + straw, stone, wood, straw };
}

function continentWinner(state, tallies) {
  const empty = tallies.every(({ houses }) => houses === 0);
  if (empty && state.options["empty-continent"] === "nobody") return null;
  let tied = tallies;
  for (const measure of ["houses", "stone", "wood", "straw"]) {
    tied = leaders(tied, (counts) => counts[measure]);
  }
  const seats = tied.map(({ seat }) => seat);
  return youngest(state, seats);
}

/** The result of a game, or null while it is running. */
export function outcome(state) {
  if (!isOver(state)) return null;
  const seats = [...state.players.keys()];
  const continents = state.continents.map((continent) => {
    const tallies = seats.map((seat) => tally(state, continent, seat));
    return { continent, winner: continentWinner(state, tallies), tallies };
  });
  const scores = seats.map((seat) => continents.filter(({ winner }) => winner === seat).length);
  const best = leaders(seats, (seat) => scores[seat]);
  const winners = state.options["game-tie"] === "youngest" ? [youngest(state, best)] : best;
  return { winners, scores, continents };
}

export const newSeries = ({ scores }) => ({ won: scores.map(() => []), winners: [] });

/** The rule that keeps a game's outcome out of a series, or null. */
export function seriesRefusal(series, { scores }) {
  const samePlayers = scores.length === series.won.length;
  return samePlayers && series.winners.length === 0 ? null : "series-continues";
}

export function addToSeries(series, { continents }) {
  const won = series.won.map((earlier, seat) => {
    const taken = continents.filter(({ winner }) => winner === seat);
    return [...new Set([...earlier, ...taken.map(({ continent }) => continent)])];
  });
  const winners = [...won.keys()].filter((seat) => won[seat].length === CONTINENTS.length);
  return { won, winners };
}
