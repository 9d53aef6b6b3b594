// Runs the vectors beside this file against a port. It needs Node 18.3 or later, and no package.

import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { abilities, lack } from "./abilities.mjs";
import { Game, Wrong, brief, folded, text } from "./compare.mjs";
import { Fault, Port } from "./process.mjs";

const USAGE = `Usage: node run.mjs [FLAGS] -- COMMAND...

  --game NAME        only this game; may be repeated, as may the next two
  --op NAME          only this operation
  --only ID          only this vector
  --timeout SECONDS  for each answer, and twice that for the first (default 4)
  --json             print the report as JSON

Exit status: 0 passed, 1 a failure, a broken port or nothing checked, 2 a wrong call.`;
const HERE = dirname(fileURLToPath(import.meta.url));
const MOST_SHOWN = 20;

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

/** The vector less the steps that the port does not answer while it follows a game. */
function fitted({ request, expect }, spared) {
  if (!request.steps) return { request, expect };
  const isAsked = (_, at) => !spared.includes(request.steps[at].op);
  return {
    request: { ...request, steps: request.steps.filter(isAsked) },
    expect: expect.answers ? { answers: expect.answers.filter(isAsked) } : expect,
  };
}

/** Throws `Wrong` unless the port gets it right. Returns whether it scored a game of its own. */
async function examine(port, vector, game, has) {
  const { request, expect } = fitted(vector, has.spared);
  const answer = await port.ask(has.moves === "structured" ? game.structured(request) : request);
  if (request.op === "play" && "outcome" in answer) {
    const { outcome, ...rest } = answer;
    game.judge(request, expect, rest);
    game.judge({ op: "outcome" }, { outcome: game.outcomes[vector.id] }, { outcome });
    return true;
  }
  game.judge(request, expect, answer);
  return request.op === "follow" && !has.spared.includes("outcome");
}

async function run(port, vectors, games) {
  const found = { passed: [], failed: [], skipped: [], declared: new Map(), fault: null };
  let id = "hello";
  try {
    found.declared = abilities(await port.ask({ op: "hello", format: 1 }), games);
    for (const { game, op, ...line } of vectors) {
      const [vector, has] = [vectorOn(line), found.declared.get(game)];
      const why = lack(vector.request, games.get(game), has);
      id = vector.id;
      try {
        if (why) found.skipped.push({ game, op, why });
        else
          found.passed.push({
            game,
            op,
            scored: await examine(port, vector, games.get(game), has),
          });
      } catch (wrong) {
        if (!(wrong instanceof Wrong)) throw wrong;
        found.failed.push({ id, why: wrong.message });
      }
    }
  } catch (fault) {
    if (!(fault instanceof Fault)) throw fault;
    found.fault = `${fault.message} It was asked ${id}.`;
  } finally {
    port.close();
  }
  return found;
}

/** How much a run with no failure has shown of these games, which the port declares. */
function strength(games, { passed, skipped, declared }) {
  const isShown = (game) =>
    !declared.get(game).spared.length && passed.some((each) => each.game === game);
  if (!games.every(isShown)) return "PASSED IN PART";
  const leftOut = skipped.filter(({ game }) => games.includes(game)).map(({ op }) => op);
  if (leftOut.every((op) => op === "follow") && leftOut.length <= passed.length) return "PASSED";
  const isFollowed = (game) => passed.some((each) => each.game === game && each.op === "follow");
  return games.every(isFollowed) && !leftOut.includes("follow")
    ? "PASSED BY PLAY"
    : "PASSED IN PART";
}

function report(found, vectors, notices) {
  const { passed, failed, skipped, declared, fault } = found;
  const games = [...declared.keys()].filter((name) => vectors.some(({ game }) => game === name));
  const tested = [...new Set(passed.map(({ game }) => game))];
  const spared = games.filter((game) => declared.get(game).spared.length);
  const ok = passed.length > 0 && !failed.length && !fault;
  const verdict = ok ? strength(games, found) : "FAILED";
  const warnings = [
    ...spared.map(
      (game) =>
        `The port was not asked for ${declared.get(game).spared.join(", ")} along its games of ${game}.`,
    ),
    ...tested
      .filter((game) => !passed.some((each) => each.game === game && each.scored))
      .map(
        (game) =>
          `The port's own games of ${game} were never scored, so it may name the wrong winner.`,
      ),
    ...tested
      .filter((game) => !declared.get(game).operations.includes("follow"))
      .map(
        (game) => `Some cases of ${game} are only in the vectors of follow, which the port lacks.`,
      ),
    ...(passed.length || failed.length ? [] : ["No vector was checked."]),
  ];
  const lacks = {};
  for (const { why } of skipped) lacks[why] = (lacks[why] ?? 0) + 1;
  const counts = { passed: passed.length, failed: failed.length, skipped: skipped.length };
  return { ok, verdict, games, counts, failed, skipped: lacks, fault, warnings, notices };
}

function asText({ verdict, games, counts, failed, skipped, fault, warnings, notices }) {
  const of = games.length ? ` (${games.join(" and ")})` : "";
  const lines = [
    ...failed.slice(0, MOST_SHOWN).map(({ id, why }) => `${id}: ${why}`),
    failed.length > MOST_SHOWN && `and ${failed.length - MOST_SHOWN} more, which --json lists`,
    ...Object.entries(skipped).map(([why, count]) => `Skipped ${count}: the port lacks ${why}.`),
    fault,
    ...warnings,
    ...notices,
    `${verdict}${of}: ${counts.passed} passed, ${counts.failed} failed, ${counts.skipped} skipped.`,
  ];
  return lines.filter(Boolean).join("\n");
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
  const result = report(await run(new Port(command, seconds), vectors, games), vectors, notices);
  console.log(flags.json ? text(result, null, 2) : asText(result));
  process.exitCode = result.ok ? 0 : 1;
}

// Until a run has passed, no way of ending may look like a pass.
process.exitCode = 2;
main().catch((error) => {
  console.error(`run.mjs: ${error.message}`);
  process.exitCode = 2;
});
