// The board's geometry, the cards and the editions.

export const RING = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
export const LINE = { NW: 1, N: 1, NE: 1, W: 2, dungeon: 2, E: 2, SW: 3, S: 3, SE: 3 };
export const EFFECTS = ["trebuchet", "siege", "ram", "mason", "drawbridge"];

/** For each heading, the location in front of an Army. It is missing where there is none. */
export const AHEAD = {
  north: { SW: "W", W: "NW", SE: "E", E: "NE" },
  east: { NW: "N", N: "NE", SW: "S", S: "SE" },
  south: { NW: "W", W: "SW", NE: "E", E: "SE" },
  west: { NE: "N", N: "NW", SE: "S", S: "SW" },
};

export const clockwise = (location) => RING[(RING.indexOf(location) + 1) % 8];
export const anticlockwise = (location) => RING[(RING.indexOf(location) + 7) % 8];
export const isCorner = (location) => location.length === 2;

export const effectOf = (symbol) => symbol.replace(/\d$/, "");

const known = new Map();

/** The card of this name. There is one object a name, so cards can be compared with `===`. */
export function cardNamed(name) {
  if (!known.has(name)) {
    const [kind, ends = "-/-"] = name.split(":");
    const [left, right] = ends.split("/").map((end) => (end === "-" ? null : end));
    const angle = kind.endsWith("angle");
    known.set(name, {
      name,
      left,
      right,
      symbols: [...new Set([left, right])].filter(Boolean),
      angle,
      wall: angle || kind.endsWith("straight"),
      tower: kind.startsWith("protected"),
      camp: kind.endsWith("camp"),
    });
  }
  return known.get(name);
}

export const ARMY = cardNamed("army");
export const BUILDER_CAMP = cardNamed("builder-camp");
export const HELPING_CAMP = cardNamed("helping-camp");

/** The built-in edition. It is a stand-in: its symbols, arrows and powers are invented. */
export const STAND_IN = {
  name: "stand-in",
  deck: [
    "straight:trebuchet1/-",
    "straight:-/trebuchet3",
    ...EFFECTS.slice(1).flatMap((effect) => [`straight:${effect}/-`, `straight:-/${effect}`]),
    "angle:trebuchet2/siege",
    "angle:siege/ram",
    "angle:ram/mason",
    "angle:mason/drawbridge",
    "angle:drawbridge/trebuchet2",
    ...Array(5).fill("angle"),
    ...Array(2).fill("protected-straight"),
    ...Array(2).fill("protected-angle"),
    ...Array(3).fill("army"),
  ].map((card) => ({ card, arrows: ["N", "NE", "E", "SE"] })),
  powers: {
    times: { trebuchet: 1, siege: 1, ram: 1, mason: 1, drawbridge: 1 },
    trebuchet_lines: [1, 2, 3],
    ram_lines: [1],
  },
};

export const editionOf = (given) => (given === "stand-in" ? STAND_IN : given);

export function isValidEdition({ deck, powers }) {
  const cards = deck.map(({ card }) => cardNamed(card));
  if (cards.length < 8 || cards.length > 32) return false;
  if (cards.filter((card) => card === ARMY).length > 4) return false;
  if (cards.some((card) => card.camp)) return false;
  if (deck.some(({ arrows }) => arrows.length === 0)) return false;
  if (powers.trebuchet_lines.length === 0 || powers.ram_lines.length === 0) return false;
  return EFFECTS.every((effect) => powers.times[effect] >= 1 && powers.times[effect] <= 3);
}
