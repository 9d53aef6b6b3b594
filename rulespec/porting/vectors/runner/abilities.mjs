// What a port says it can do, and so which vectors it is spared.

import { Wrong, brief, folded, list, members, oneOf } from "./compare.mjs";
import { Fault } from "./process.mjs";

/** What the port has of each of these games, from its answer to `hello`. */
export function abilities({ error, ...hello }, games) {
  try {
    if (error != null) throw new Wrong(`it is the error ${brief(error)}`);
    const found = members(hello, "it", ["format", "games", "name"], ["format", "games"]);
    oneOf(found.format, "format", [1]);
    // It may also name games that have no vectors here.
    const others = Object.keys(found.games ?? {}).filter((name) => !games.has(folded(name)));
    const named = Object.entries(members(found.games, "games", [...games.keys(), ...others]));
    const ours = named.filter(([name]) => games.has(name));
    return new Map(
      ours.map(([name, data]) => [name, ability(data, `games.${name}`, games.get(name))]),
    );
  } catch (wrong) {
    throw wrong instanceof Wrong
      ? new Fault(`The port's answer to hello cannot be used: ${wrong.message}`)
      : wrong;
  }
}

function ability(data, path, game) {
  const keys = ["operations", "questions", "moves", "options", "players", "editions"];
  const defaults = {
    questions: game.questions,
    moves: "notation",
    players: game.players,
    editions: [game.edition ?? ""],
  };
  const found = { ...defaults, ...members(data, path, keys, ["operations"]) };
  const among = (value, key, known) =>
    list(value, `${path}.${key}`).map((each) => oneOf(each, `${path}.${key}`, known));
  const isEmpty = !found.options || found.options.length === 0;
  const options = members(
    isEmpty ? {} : found.options,
    `${path}.options`,
    Object.keys(game.options),
  );
  for (const [name, known] of Object.entries(game.options)) {
    options[name] = name in options ? among(options[name], `options.${name}`, known) : [known[0]];
  }
  const operations = among(found.operations, "operations", game.operations);
  const questions = among(found.questions, "questions", game.questions);
  return {
    operations,
    spared: game.questions.filter((op) => operations.includes("follow") && !questions.includes(op)),
    moves: oneOf(found.moves, `${path}.moves`, ["notation", "structured"]),
    options,
    players: among(found.players, "players", game.players),
    editions:
      found.editions === "any"
        ? null
        : list(found.editions, `${path}.editions`).map((name) => folded(`${name}`)),
  };
}

/** What the port lacks to be asked this, if anything. */
export function lack(request, game, has) {
  if (!has) return `the game ${request.game}`;
  if (!has.operations.includes(request.op)) return `the operation ${request.op} of ${request.game}`;
  const takes = (name) => has.editions?.includes(folded(name)) ?? true;
  let sizes = request.outcomes?.map((outcome) => outcome.scores.length) ?? [];
  const kind = ["state", "setup"].find((key) => key in request);
  if (kind) {
    const [players, options, edition] = ["players", "options", "edition"].map(
      (part) => request[kind][game.keys[kind][part]],
    );
    for (const [name, known] of Object.entries(game.options)) {
      const value = options?.[name] ?? known[0];
      if (!has.options[name].includes(value)) return `the option ${name}: ${value}`;
    }
    const name = edition?.name ?? edition;
    if (name && !takes(name)) return `the edition ${name} of ${request.game}`;
    sizes = [players?.length ?? players ?? game.players[0]];
  } else if (request.op === "edition") {
    // Playing any edition that it is handed does not mean knowing each by its name.
    const isKnown = has.editions ? takes(request.name) : request.name === game.edition;
    if (!isKnown) return `its own copy of the edition ${request.name} of ${request.game}`;
  }
  // A table that no game allows is a refusal, which any port can be asked for.
  const size = sizes.find((each) => game.players.includes(each) && !has.players.includes(each));
  return size && `${request.game} for ${size} players`;
}
