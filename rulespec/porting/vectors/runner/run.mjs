// Runs the vectors beside this file against a port. It needs Node 18 or later, and nothing else.

import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { Game, Wrong, brief, folded, isObject, list, members, oneOf, text } from "./compare.mjs";

const USAGE = `Usage: node run.mjs [FLAGS] -- COMMAND...

  --game NAME        only this game; may be repeated, as may the next two
  --op NAME          only this operation
  --only ID          only this vector
  --timeout SECONDS  for each answer, and twice that for the first (default 4)
  --json             print the report as JSON

Exit status: 0 passed, 1 a failure, a broken port or nothing checked, 2 a wrong call.`;
const HERE = dirname(fileURLToPath(import.meta.url));
const MOST_BYTES = 1_000_000;
const MOST_SHOWN = 20;

/** The port broke the protocol, so that nothing more can be asked of it. */
class Fault extends Error {}

class Port {
  #asked = 0;
  #output = "";
  #ended = null;
  #wake = () => {};

  constructor([command, ...words], seconds) {
    this.seconds = seconds;
    this.child = spawn(command, words, { stdio: ["pipe", "pipe", "inherit"] });
    const end = (why) => ((this.#ended ??= why), this.#wake());
    this.child.on("error", (error) =>
      end(new Error(`the port cannot be started: ${error.message}`)),
    );
    this.child.stdin.on("error", () => {}); // A port that stops reading is reported as silent.
    this.child.stdout.setEncoding("utf8").on("data", (chunk) => {
      if (this.#output.length <= MOST_BYTES) this.#output = (this.#output + chunk).trimStart();
      this.#wake();
    });
    this.child.stdout.on("end", () =>
      end(new Fault("The port closed its output without answering.")),
    );
  }

  /** The port's answer, less its id. */
  async ask(request) {
    this.child.stdin.write(`${text({ id: ++this.#asked, ...request })}\n`);
    const line = await this.#line(this.seconds * (this.#asked === 1 ? 2 : 1));
    const { id, ...answer } = parsed(line);
    if (id !== this.#asked)
      throw new Fault(`The port answered request ${this.#asked} with the id ${brief(id)}.`);
    return answer;
  }

  #line(seconds) {
    let timer;
    return new Promise((resolve, reject) => {
      const late = `The port gave no answer in ${seconds} s. Does it flush after each line?`;
      timer = setTimeout(() => reject(new Fault(late)), seconds * 1000);
      this.#wake = () => {
        const end = this.#output.indexOf("\n");
        const line = end < 0 ? this.#output : this.#output.slice(0, end);
        if (Buffer.byteLength(line) > MOST_BYTES)
          reject(new Fault(`The port wrote a line of over ${MOST_BYTES} bytes.`));
        else if (end >= 0) {
          [this.#output, this.#wake] = [this.#output.slice(end).trimStart(), () => {}];
          resolve(line);
        } else if (this.#ended) reject(this.#ended);
      };
      this.#wake();
    }).finally(() => clearTimeout(timer));
  }

  /** Closes its input, and kills it if it is still there a second later. */
  close() {
    this.child.stdin.end();
    const stop = () => (
      this.child.kill("SIGKILL"),
      this.child.stdin.destroy(),
      this.child.stdout.destroy()
    );
    setTimeout(stop, 1000).unref();
  }
}

function parsed(line) {
  let value;
  try {
    value = JSON.parse(line);
  } catch {
    // It is reported below, with any other line that is no answer.
  }
  if (!isObject(value)) {
    throw new Fault(
      `The port printed ${brief(line)}, which is not a JSON object. Write logs to standard error.`,
    );
  }
  // JSON.parse keeps the last of two equal keys, which would hide a wrong value.
  const colons = (json) => json.replace(/"(?:[^"\\]|\\.)*"|[^":]+/g, "").length;
  const again = text(value);
  if (again !== line && colons(again) !== colons(line))
    throw new Fault(`The port gave a key twice in ${brief(line)}.`);
  return value;
}

/** What the port has of each of these games, from its answer to `hello`. */
function abilities({ error, ...hello }, games) {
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
  return {
    operations: among(found.operations, "operations", game.operations),
    questions: among(found.questions, "questions", game.questions),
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
function lack(request, game, has) {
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

/** The vector less the questions that the port does not answer while it follows a game. */
function fitted({ request, expect }, game, has) {
  const isAsked = (_, at) =>
    !game.questions.includes(request.steps[at].op) || has.questions.includes(request.steps[at].op);
  if (!request.steps) return { request, expect };
  return {
    request: { ...request, steps: request.steps.filter(isAsked) },
    expect: expect.answers ? { answers: expect.answers.filter(isAsked) } : expect,
  };
}

/** The vectors that the flags choose. A damaged file or a flag that matches nothing is an error. */
function chosen(files, flags) {
  let vectors = Object.entries(files).flatMap(([file, count]) => {
    const [game, op] = file.replace(/\.jsonl$/, "").split("/");
    const lines = readFileSync(join(HERE, file), "utf8")
      .split("\n")
      .filter((line) => line.trim());
    if (lines.length !== count)
      throw new Error(`${file} has ${lines.length} vectors, but manifest.json says ${count}`);
    return lines.map((line) => ({ game, op, only: /"id": ?"(.*?)"/.exec(line)?.[1], file, line }));
  });
  for (const flag of ["game", "op", "only"].filter((each) => flags[each])) {
    const wanted = flags[flag].map(folded);
    const unknown = wanted.find((value) => !vectors.some((each) => each[flag] === value));
    if (unknown !== undefined) throw new Error(`--${flag} ${brief(unknown)} matches no vector`);
    vectors = vectors.filter((each) => wanted.includes(each[flag]));
  }
  return vectors;
}

function vectorOn({ file, line }) {
  // Such a number would be rounded, and a wrong answer might then look right.
  if (/[:,[]-?\d{16}/.test(line)) throw new Error(`${file} has a number too large for JavaScript`);
  try {
    return JSON.parse(line);
  } catch (error) {
    throw new Error(`${file} is damaged: ${error.message}`);
  }
}

async function run(port, vectors, games) {
  const report = { passed: 0, failed: [], skipped: {}, unasked: [], fault: null };
  const unasked = new Set();
  let id = "hello";
  try {
    const declared = abilities(await port.ask({ op: "hello", format: 1 }), games);
    for (const each of vectors) {
      const [vector, game, has] = [vectorOn(each), games.get(each.game), declared.get(each.game)];
      const lacking = lack(vector.request, game, has);
      if (lacking) {
        report.skipped[lacking] = (report.skipped[lacking] ?? 0) + 1;
        continue;
      }
      id = vector.id;
      const { request, expect } = fitted(vector, game, has);
      for (const { op } of vector.request.steps ?? []) {
        if (game.questions.includes(op) && !has.questions.includes(op))
          unasked.add(`${op} of ${each.game}`);
      }
      const answer = await port.ask(
        has.moves === "structured" ? game.structured(request) : request,
      );
      try {
        game.judge(request, expect, answer);
        report.passed += 1;
      } catch (wrong) {
        if (!(wrong instanceof Wrong)) throw wrong;
        report.failed.push({ id, why: wrong.message });
      }
    }
  } catch (fault) {
    if (!(fault instanceof Fault)) throw fault;
    report.fault = `${fault.message} It was asked ${id}.`;
  } finally {
    port.close();
  }
  const ok = report.passed > 0 && !report.failed.length && !report.fault;
  return { ok, ...report, unasked: [...unasked] };
}

function asText({ ok, passed, failed, skipped, unasked, fault, notices }) {
  const left = Object.values(skipped).reduce((sum, count) => sum + count, 0);
  const partly = left || unasked.length ? " in part" : "";
  const verdict = ok ? `PASSED${partly}` : failed.length || fault ? "FAILED" : "NOTHING CHECKED";
  return [
    ...failed.slice(0, MOST_SHOWN).map(({ id, why }) => `${id}: ${why}`),
    failed.length > MOST_SHOWN && `and ${failed.length - MOST_SHOWN} more, which --json lists`,
    ...Object.entries(skipped).map(
      ([lacking, count]) => `Skipped ${count}: the port lacks ${lacking}.`,
    ),
    ...unasked.map((question) => `Not asked within follow: ${question}.`),
    ...notices,
    fault,
    `${verdict}: ${passed} passed, ${failed.length} failed, ${left} skipped.`,
  ]
    .filter(Boolean)
    .join("\n");
}

async function main() {
  const [many, flag] = [{ type: "string", multiple: true }, { type: "boolean" }];
  const options = {
    game: many,
    op: many,
    only: many,
    timeout: { type: "string" },
    json: flag,
    help: flag,
  };
  const { values: flags, positionals: command } = parseArgs({ options, allowPositionals: true });
  if (flags.help) {
    console.log(USAGE);
    process.exitCode = 0;
    return;
  }
  if (!command.length) throw new Error(`give the command that starts the port\n\n${USAGE}`);
  const seconds = Number(flags.timeout ?? 4);
  if (!(seconds > 0 && seconds <= 86_400))
    throw new Error("--timeout must be more than 0 seconds, and at most a day");
  const { files, notices } = JSON.parse(readFileSync(join(HERE, "manifest.json"), "utf8"));
  const vectors = chosen(files, flags);
  const names = new Set(Object.keys(files).map((file) => file.split("/")[0]));
  const games = new Map([...names].map((name) => [name, new Game(join(HERE, name))]));
  const report = { ...(await run(new Port(command, seconds), vectors, games)), notices };
  console.log(flags.json ? text(report, null, 2) : asText(report));
  process.exitCode = report.ok ? 0 : 1;
}

// Until a run has passed, no way of ending may look like a pass.
process.exitCode = 2;
main().catch((error) => {
  console.error(`run.mjs: ${error.message}`);
  process.exitCode = 2;
});
