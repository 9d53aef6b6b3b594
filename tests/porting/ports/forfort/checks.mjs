// Whether a move is legal. Each check gives the first rule that is broken, or null.

import {
  AHEAD, ARMY, LINE, RING, editionOf, effectOf, isCorner, isValidEdition,
} from "./components.mjs";

export function checkSetup({ edition, shuffles }) {
  if (!isValidEdition(editionOf(edition))) return "editions";
  if (shuffles.length < 2 || shuffles.length > 4) return "players";
  return null;
}

export function checkMove(table, move) {
  if (table.phase === "over") return "game-over";
  if (move.seat !== table.turn) return "your-turn";
  if (move.type === "camp") return table.phase === "camps" ? null : "camp-once";
  if (table.phase === "camps") return "camps-first";
  const me = table.current;
  if (move.type === "power") return checkPower(table, me, move);
  if (table.waiting.length > 0) return "power-is-compulsory";
  if (!me.hand.includes(move.card)) return "card-from-hand";
  if (move.type === "build") return checkBuild(table, me, move);
  if (move.type === "invade") return checkInvasion(table, me, move);
  if (move.type === "repel") return me.invaders.has(move.location) ? null : "repel-needs-invader";
  if (move.type === "use") return checkSymbol(table, me, move);
  return null;
}

function enemyAt(table, me, seat) {
  return seat === me.seat ? undefined : table.players[seat];
}

function campFrees(table, me, location) {
  if (table.options["camp-waiver"] === "whole-fort") return me.campCount > 0;
  return Boolean(me.top(location)?.camp);
}

function checkBuild(table, me, { card, location }) {
  if (!card.wall) return "only-walls-are-built";
  if (card.angle !== isCorner(location)) return "wall-shape";
  if (me.invaders.has(location)) return "no-building-on-army";
  if (me.arrows.includes(location) || campFrees(table, me, location)) return null;
  return "follow-the-arrows";
}

function checkInvasion(table, me, { enemy, location, heading }) {
  const host = enemyAt(table, me, enemy);
  if (!host) return "anyone-may-attack";
  if (!host.isEmpty(location)) return "army-enters-empty";
  if (!AHEAD[heading][location]) return "army-heading";
  return null;
}

function checkSymbol(table, me, move) {
  if (!move.card.symbols.includes(move.symbol)) return "symbol-on-card";
  const effect = effectOf(move.symbol);
  if (effect === "mason") return checkMason(table, me, move);
  if (effect === "drawbridge") return checkDrawbridge(me, move);
  const line = LINE[move.location];
  if (effect === "ram" && line !== 1) return "ram-range";
  if (effect === "trebuchet") {
    const number = Number(move.symbol.at(-1));
    const reaches = table.options["trebuchet-range"] === "up-to" ? line <= number : line === number;
    if (!reaches) return "trebuchet-range";
  }
  const victim = enemyAt(table, me, move.enemy);
  if (!victim) return "anyone-may-attack";
  if (effect === "siege" || move.location === "dungeon") {
    return victim.out ? "dungeon-needs-cards" : null;
  }
  const struck = victim.top(move.location);
  if (!struck) return "target";
  return struck.tower ? "watchtower" : null;
}

function checkPower(table, me, move) {
  const power = move.symbol;
  if (!table.waiting.includes(power)) return "power-must-wait";
  if (power === "mason") return checkMason(table, me, move);
  if (power === "drawbridge") return checkDrawbridge(me, move);
  if (power !== "siege") {
    const lines = power === "ram" ? table.board.ram_lines : table.board.trebuchet_lines;
    if (!lines.includes(LINE[move.location])) return "power-range";
  }
  const foe = enemyAt(table, me, move.enemy);
  if (!foe) return "anyone-may-attack";
  if (power === "siege") return foe.dungeon.length > 0 ? null : "dungeon-needs-cards";
  if (move.location === "dungeon" || !foe.top(move.location)) return "target";
  if (power === "ram" && foe.top(move.location).tower) return "watchtower";
  return null;
}

function checkMason(table, me, { fetched, location }) {
  if (!me.discards.includes(fetched)) return "mason-from-discards";
  if (fetched === ARMY) return "mason-never-army";
  if (fetched.camp) return me.isEmpty(location) ? null : "mason-camp";
  if (fetched.angle !== isCorner(location)) return "wall-shape";
  if (me.invaders.get(location)) return "no-building-on-army";
  const allowed = campFrees(table, me, location) || me.arrows.includes(location);
  return allowed ? null : "follow-the-arrows";
}

function checkDrawbridge(me, { location }) {
  if (me.reserve === 0) return "drawbridge-reserve";
  if (!me.isEmpty(location)) return "drawbridge-location";
  return null;
}

// Listing the moves

const enemiesOf = (table, me) => table.players.filter((player) => player !== me);

/** The ways to aim a symbol or a power, legal or not. */
function aims(table, me, symbol) {
  if (symbol === "drawbridge") return RING.map((location) => ({ symbol, location }));
  if (symbol === "mason") {
    const pile = [...new Set(me.discards)];
    return pile.flatMap((fetched) => RING.map((location) => ({ symbol, fetched, location })));
  }
  const enemies = enemiesOf(table, me).map(({ seat }) => seat);
  if (symbol === "siege") return enemies.map((enemy) => ({ symbol, enemy }));
  const targets = [...RING, "dungeon"];
  return enemies.flatMap((enemy) => targets.map((location) => ({ symbol, enemy, location })));
}

export function legalPowers(table) {
  const me = table.current;
  return [...new Set(table.waiting)]
    .flatMap((power) => aims(table, me, power))
    .filter((aim) => !checkPower(table, me, aim))
    .map((aim) => ({ seat: me.seat, type: "power", ...aim }));
}

export function legalMoves(table) {
  const seat = table.turn;
  if (table.phase === "over") return [];
  if (table.phase === "camps") return RING.map((location) => ({ seat, type: "camp", location }));
  if (table.waiting.length > 0) return legalPowers(table);
  const me = table.current;
  const moves = [];
  for (const card of new Set(me.hand)) {
    moves.push({ seat, type: "discard", card });
    if (card.wall) {
      for (const location of RING) moves.push({ seat, type: "build", card, location });
      for (const symbol of card.symbols) {
        for (const aim of aims(table, me, symbol)) moves.push({ seat, type: "use", card, ...aim });
      }
      continue;
    }
    for (const location of me.invaders.keys()) moves.push({ seat, type: "repel", card, location });
    for (const { seat: enemy } of enemiesOf(table, me)) {
      for (const heading in AHEAD) {
        for (const location of RING) {
          moves.push({ seat, type: "invade", card, enemy, location, heading });
        }
      }
    }
  }
  return moves.filter((move) => !checkMove(table, move));
}
