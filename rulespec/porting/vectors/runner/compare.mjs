// Whether a port's answer agrees with a vector's. All that it knows of a game is in the game's files.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** What is wrong with an answer, and in which part of it. */
export class Wrong {
  constructor(message, path = "") {
    Object.assign(this, { message, path });
  }
}

export const text = JSON.stringify;
export const isObject = (value) => typeof value === "object" && value && !Array.isArray(value);
export const folded = (word) =>
  word
    .normalize("NFKD")
    .replace(/[\p{Mn}\p{Cf}]/gu, "")
    .toLowerCase()
    .replace(/[_\u2010-\u2015\u2212]/g, "-")
    .trim();

export function brief(value, most = 200) {
  const all = text(value) ?? "nothing";
  return all.length > most ? `${all.slice(0, most)}...` : all;
}

function refuse(value, path, wanted) {
  throw new Wrong(`${path} must be ${wanted}, not ${brief(value, 60)}`, path);
}

export const list = (value, path) => (Array.isArray(value) ? value : refuse(value, path, "a list"));
const whole = (value, path) =>
  Number.isInteger(value) ? value : refuse(value, path, "a whole number");

/** The known value that this one is or, in any letter case, spells. */
export function oneOf(value, path, known) {
  if (known.includes(value)) return value;
  const spells = (each) => typeof each === "string" && folded(each) === folded(value);
  const found = typeof value === "string" ? known.find(spells) : undefined;
  return found ?? refuse(value, path, `one of ${brief(known, 100)}`);
}

/** An object's members under their proper keys, all of which must be known. */
export function members(value, path, known, required = []) {
  const found = Object.create(null);
  if (!isObject(value)) refuse(value, path, "an object");
  for (const [key, member] of Object.entries(value)) {
    const proper = known.includes(key) ? key : known.find((each) => folded(each) === folded(key));
    if (proper === undefined) throw new Wrong(`${path} has the unknown key ${brief(key)}`, path);
    if (proper in found) throw new Wrong(`${path} has the key ${text(proper)} twice`, path);
    found[proper] = member;
  }
  const lacking = required.find((key) => !(key in found));
  if (lacking !== undefined) throw new Wrong(`${path} lacks the key ${text(lacking)}`, path);
  return found;
}

/** Some languages have one type for both, and write an empty object as a list. */
const orEmpty = (value) => (Array.isArray(value) && !value.length ? {} : value);

export class Game {
  constructor(folder) {
    const read = (name) => JSON.parse(readFileSync(join(folder, name), "utf8"));
    Object.assign(this, read("game.json"));
    this.unordered = new Set(read("unordered.json"));
    this.moves = new Map(Object.entries(read("moves.json")));
    this.outcomes = read("outcomes.json");
    this.known = existsSync(join(folder, "edition.json")) ? read("edition.json").edition : null;
    this.schemas = {};
    for (const kind of ["state", "view", "outcome", "move", "series", "edition"]) {
      if (existsSync(join(folder, `schemas/${kind}.json`)))
        this.schemas[kind] = read(`schemas/${kind}.json`);
    }
    // Words that have the same parts, such as `angle` and `angle:-/-`, are the same word.
    const spellings = existsSync(join(folder, "spellings.json")) ? read("spellings.json") : {};
    this.synonyms = new Map();
    for (const words of Object.values(spellings).map(Object.entries)) {
      const first = new Map([...words].reverse().map(([word, parts]) => [text(parts), word]));
      for (const [word, parts] of words) this.synonyms.set(word, first.get(text(parts)));
    }
    this.notations = new Map();
    for (const [notation, move] of this.moves) {
      this.notations
        .set(text(this.read("move", move)), notation)
        .set(this.words(notation), notation);
    }
  }

  /** A request with its moves as objects. */
  structured(request) {
    const changed = { ...request };
    if (request.move) changed.move = this.moves.get(request.move);
    if (request.moves) changed.moves = request.moves.map((move) => this.moves.get(move));
    if (request.steps) changed.steps = request.steps.map((step) => this.structured(step));
    return changed;
  }

  /** Throws `Wrong` unless the answer is right. `op` is that of a request or of a step. */
  judge({ op, steps }, expect, answer) {
    if (text(answer) === text(expect)) return;
    const { error, ...rest } = isObject(answer)
      ? answer
      : members(orEmpty(answer), "the answer", []);
    if (error != null) throw new Wrong(`the port answers with the error ${brief(error, 500)}`);
    const [key, mayRefuse] = this.answers[op];
    const found = members(rest, "the answer", [key, mayRefuse && "refused"].filter(Boolean));
    // A port may send both keys, as long as one is null, false or an empty list of rules.
    const hasResult = ![undefined, null, false, 0].includes(found[key]);
    if (found.refused != null && !hasResult) return this.refusal(expect.refused, found.refused);
    if (text(found.refused ?? []) !== "[]")
      throw new Wrong(`the answer has both ${key} and refused`);
    if (key && !(key in found)) throw new Wrong(`the answer lacks the key ${text(key)}`);
    if (expect.refused)
      throw new Wrong(`the port accepts it, but it breaks ${expect.refused.join(", ")}`);
    if (key === "answers") this.follow(steps, expect.answers, list(found.answers, key));
    else if (key) same(this.value(key, expect[key]), this.value(key, found[key]), key, this);
  }

  follow(steps, expected, found) {
    for (const [at, step] of steps.slice(0, found.length).entries()) {
      try {
        this.judge(step, expected[at], found[at]);
      } catch (wrong) {
        if (wrong instanceof Wrong) wrong.message = `steps[${at}], ${text(step)}: ${wrong.message}`;
        throw wrong;
      }
    }
    if (found.length !== steps.length) {
      throw new Wrong(`answers has ${found.length} items, but there are ${steps.length} steps`);
    }
  }

  refusal(broken, cited) {
    if (!broken) throw new Wrong(`the port refuses it, citing ${brief(cited)}, but it is legal`);
    for (const each of list(cited, "refused")) {
      const id = typeof each === "string" ? folded(each) : null;
      if (!broken.includes(Object.hasOwn(this.rule_ids, id) ? this.rule_ids[id] : id)) {
        throw new Wrong(
          `the port cites ${brief(each)}, but what it breaks is ${broken.join(", ")}`,
        );
      }
    }
  }

  /** What an answer has under a key, in the one form in which equal values have equal text. */
  value(key, value) {
    if (key === "moves")
      return this.ordered(
        list(value, key).map((move) => this.notation(move)),
        key,
      );
    if (key === "to_move")
      return this.ordered(
        list(value, key).map((seat) => whole(seat, key)),
        key,
      );
    if (key === "counts") {
      const pair = (each) =>
        members(each, "an item of counts", ["move", "count"], ["move", "count"]);
      const counts = isObject(value)
        ? Object.entries(value).map(([move, count]) => ({ move, count }))
        : list(value, key).map(pair);
      return this.ordered(
        counts.map(({ move, count }) => [this.notation(move), whole(count, key)]),
        key,
      );
    }
    if (key === "accepted" || (key === "outcome" && value === null)) return value;
    if (key === "edition" && !isObject(value))
      refuse(value, key, "an object, with the edition in full");
    return this.read(key, value);
  }

  /** A move that no vector names is left as it came, and so equals no expected one. */
  notation(move) {
    if (this.moves.has(move)) return move;
    const key = typeof move === "string" ? this.words(move) : text(this.read("move", move));
    return this.notations.get(key) ?? move;
  }

  words(notation) {
    const words = folded(notation)
      .split(/\s+/)
      .map((word) => this.synonyms.get(word) ?? word);
    return text(words);
  }

  isUnordered(path) {
    return this.unordered.has(path.replace(/\[.*?\]/g, "[]"));
  }

  ordered(items, path) {
    return this.isUnordered(path)
      ? items
          .map((item) => text(item))
          .sort()
          .map((item) => JSON.parse(item))
      : items;
  }

  /** A value read by its schema, with words spelled, defaults filled in and empty entries dropped. */
  read(kind, given) {
    const { properties, $defs } = this.schemas[kind];
    const resolved = (schema) =>
      schema.$ref ? resolved($defs[schema.$ref.split("/").pop()]) : schema;
    const read = (named, value, path) => {
      const schema = resolved(named);
      if (schema.anyOf) return either(schema.anyOf, value, path);
      if (schema.enum) {
        const word = oneOf(value, path, schema.enum);
        return this.synonyms.get(word) ?? word;
      }
      if (schema.type === "integer") return whole(value, path);
      if (schema.type === "array") {
        return this.ordered(
          list(value, path).map((item, at) => read(schema.items, item, `${path}[${at}]`)),
          path,
        );
      }
      if (schema.propertyNames) {
        const keys = resolved(schema.propertyNames).enum;
        const found = members(orEmpty(value), path, keys, schema.required);
        const entry = (key) => [
          key,
          read(schema.additionalProperties, found[key], `${path}[${key}]`),
        ];
        const isKept = ([, each]) => schema.required || !(each === 0 || each.length === 0);
        return Object.fromEntries(
          keys
            .filter((key) => key in found)
            .map(entry)
            .filter(isKept),
        );
      }
      if (schema.properties) {
        const found = members(value, path, Object.keys(schema.properties), schema.required);
        const field = ([key, each]) => [
          key,
          key in found ? read(each, found[key], `${path}.${key}`) : each.default,
        ];
        return Object.fromEntries(Object.entries(schema.properties).map(field));
      }
      return (value === null ? "null" : typeof value) === schema.type
        ? value
        : refuse(value, path, schema.type);
    };
    const either = (options, value, path) => {
      if (options[0].$ref?.endsWith("/EditionName") && typeof value === "string") {
        const isKnown = this.known && folded(value) === folded(this.known.name);
        return isKnown
          ? read(options[1], this.known, path)
          : refuse(value, path, "an edition in full");
      }
      const faults = [];
      for (const option of options.filter((each) => !each.$ref?.endsWith("/EditionName"))) {
        try {
          return read(option, value, path);
        } catch (wrong) {
          if (!(wrong instanceof Wrong)) throw wrong;
          faults.push(wrong);
        }
      }
      // The option that was meant is likely the one that was read furthest.
      throw faults.reduce((best, each) => (each.path.length > best.path.length ? each : best));
    };
    return read(properties[kind], given, kind);
  }
}

/** Throws `Wrong` with the first difference, if there is one. */
function same(expected, found, path, game) {
  if (text(expected) === text(found)) return;
  const areLists = Array.isArray(expected) && Array.isArray(found);
  if (areLists && game.isUnordered(path)) {
    const extra = found.map((item) => text(item));
    const missing = [];
    for (const item of expected) {
      const at = extra.indexOf(text(item));
      if (at < 0) missing.push(item);
      else extra.splice(at, 1);
    }
    throw new Wrong(
      `${path}: missing ${brief(missing)}, too many ${brief(extra.map((item) => JSON.parse(item)))}`,
    );
  }
  if (areLists ? expected.length === found.length : isObject(expected) && isObject(found)) {
    for (const key of Object.keys({ ...expected, ...found })) {
      same(expected[key], found[key], areLists ? `${path}[${key}]` : `${path}.${key}`, game);
    }
  }
  throw new Wrong(`${path}: expected ${brief(expected)}, found ${brief(found)}`);
}
