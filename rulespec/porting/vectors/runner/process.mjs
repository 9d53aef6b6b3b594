// A port as a process that can neither hang the runner nor fill its memory.

import { spawn } from "node:child_process";
import { brief, isObject, text } from "./compare.mjs";

const MOST_BYTES = 8_000_000;

/** The port broke the protocol, so that nothing more can be asked of it. */
export class Fault extends Error {}

export class Port {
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
    const more = (this.#asked === 1) + Math.floor((request.steps?.length ?? 0) / 50);
    const line = await this.#line(this.seconds * (1 + more));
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
