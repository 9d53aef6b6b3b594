// The page's side of the table. It knows no game: Python's `respond` gets each tap and returns
// the HTML to show, in which every text from a link or a file is already escaped.

import { startPython } from "../python/python.js";

const RESPOND = "rulespec.rulebook.table.actions:respond";
const BOT_PAUSE = 600; // milliseconds, so that each of the computer's moves can be seen
const MOST_BYTES = 4_100_000; // Python refuses a file this long, so the rest need not be read.

const table = document.getElementById("rt-table");
const one = (selector) => table.querySelector(selector);
const all = (selector) => [...table.querySelectorAll(selector)];
const screen = one(".rt-screen");
const root = document.documentElement.dataset.content_root;
const language = document.documentElement.lang;
const tell = (words) => (one(".rt-status").textContent = words);

let page = {}; // What the last response gave: the link, the picks and the seat.
let queue = Promise.resolve();
let botTimer;

const python = startPython({
  libraries: ["chardet", "tomli"],
  onProgress(fraction) {
    if (fraction < 1) return (one("progress").value = fraction);
    one("progress").removeAttribute("value");
    one(".rt-loading p").textContent = table.dataset.starting;
  },
});

// Taps are answered in turn, each from the screen that the one before it left.
function send(action, { link, replace = false } = {}) {
  queue = queue.then(async () => {
    clearTimeout(botTimer);
    table.setAttribute("aria-busy", "true");
    const asked = { game: table.dataset.name, root, language, ...(action ? page : { link }) };
    try {
      const { html, next, ...answer } = await python.call(RESPOND, asked, action);
      if (action && answer.link !== page.link) {
        history[replace ? "replaceState" : "pushState"](null, "", `#${answer.link}`);
      }
      page = answer;
      show(html, action && action[0] !== "bot");
      if (next) botTimer = setTimeout(() => send(next, { replace: true }), BOT_PAUSE);
    } catch (error) {
      console.error(error);
      if (one(".rt-loading")) cannotLoad();
      else tell(table.dataset.fault);
    }
    table.removeAttribute("aria-busy");
  });
  return queue;
}

// New HTML keeps what the player had opened, typed, scrolled or focused.
function show(html, wasTapped) {
  const identity = (element) => element.id || element.dataset.do;
  const focused = table.contains(document.activeElement) && identity(document.activeElement);
  const opened = all("details[open]").map(identity);
  const typed = all("form [id]").map((box) => [box.id, box.value]);
  const scrolled = all(".rt-chips").map((row) => [row.ariaLabel, row.scrollLeft]);
  screen.innerHTML = html;
  for (const fold of all("details")) fold.open = opened.includes(fold.id);
  for (const [id, text] of typed) if (one(`#${id}`)) one(`#${id}`).value = text;
  for (const row of all(".rt-chips")) row.scrollLeft = new Map(scrolled).get(row.ariaLabel) ?? 0;
  const same = all("[id], [data-do]").find((each) => identity(each) === focused && !each.disabled);
  if (focused || wasTapped) (same ?? one("#rt-said")).focus({ preventScroll: true });
  one(".rt-spoken").textContent = one("#rt-said").innerText;
  table.style.setProperty("--panel", `${one(".rt-panel")?.offsetHeight ?? 0}px`);
  tell("");
  if (wasTapped) one(".rt-answer")?.scrollIntoView({ block: "nearest" });
  // On a phone the fort that must be tapped next may be out of sight.
  if (wasTapped && !one(".rt-panel .rt-legal svg") && !one(".rt-rest :focus")) bringIntoView(all(".rt-board .rt-legal"));
}

function bringIntoView(places) {
  const isInView = (place) => {
    const { x, y, width, height } = place.getBoundingClientRect();
    return place.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  };
  if (places.some(isInView)) return;
  for (const place of [places.at(-1), places[0]]) place?.scrollIntoView({ block: "nearest" });
}

function cannotLoad() {
  one(".rt-loading").hidden = true;
  one(".rt-failed").hidden = false;
  one(".rt-failed button").onclick = () => location.reload();
}

function followLink() {
  const link = location.hash.slice(1);
  // The theme's own links, such as "Skip to content", name a part of the page.
  if (!document.getElementById(link)) return send(null, { link });
  if (page.link) history.replaceState(null, "", `#${page.link}`);
  else return send(null, { link: "" });
}

async function base64(file) {
  const reader = new FileReader();
  reader.readAsDataURL(file.slice(0, MOST_BYTES));
  await new Promise((resolve) => (reader.onloadend = resolve));
  return reader.result?.split(",")[1] ?? "";
}

const actionOf = (element) => JSON.parse(element.dataset.do);

screen.addEventListener("click", async ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.do) send(actionOf(button));
  if (button?.id === "rt-copy") {
    history.replaceState(null, "", `#${page.link}`);
    try {
      await navigator.clipboard.writeText(location.href);
      button.textContent = table.dataset.copied;
    } catch {
      tell(`${table.dataset.notCopied} ${location.href}`);
    }
  }
  if (button?.id === "rt-save") {
    const link = document.createElement("a");
    link.href = `data:text/plain;charset=utf-8,${encodeURIComponent(one("#rt-record").value)}`;
    link.download = `${table.dataset.name}.txt`;
    link.click();
  }
});

screen.addEventListener("change", async ({ target }) => {
  if (!target.dataset.do) return;
  const file = target.files?.[0];
  if (file) send([...actionOf(target), file.name, await base64(file)]);
  else if (!target.files) send([...actionOf(target), target.value]);
});

screen.addEventListener("submit", (event) => {
  event.preventDefault();
  send([...actionOf(event.target), event.target.querySelector("[id]").value]);
});

// The arrow keys go to the nearest button of the board, or of a row of choices.
screen.addEventListener("keydown", (event) => {
  const ways = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const group = event.target.matches("button") && event.target.closest(".rt-board, .rt-panel");
  if (!group || !ways[event.key] || event.altKey || event.metaKey) return;
  const [right, down] = ways[event.key];
  const from = event.target.getBoundingClientRect();
  const distance = (button) => {
    const to = button.getBoundingClientRect();
    const [x, y] = [to.x - from.x, to.y - from.y];
    const ahead = x * right + y * down;
    return ahead > 10 ? ahead + 5 * Math.abs(x * down + y * right) : Infinity;
  };
  const buttons = [...group.querySelectorAll("button")].filter((b) => distance(b) < Infinity);
  buttons.sort((a, b) => distance(a) - distance(b))[0]?.focus();
  event.preventDefault();
});

// Stores this page and all that it has loaded, for offline.js to serve.
async function keepForOffline(files) {
  const { scope } = await navigator.serviceWorker.register(`${root}offline.js`);
  const loaded = performance.getEntriesByType("resource").map((entry) => entry.name);
  const statics = loaded.filter((address) => address.startsWith(`${scope}_static/`));
  const addresses = [location.href, ...statics, ...files].map((each) => each.split(/[?#]/)[0]);
  await (await caches.open(`rulespec ${scope}`)).addAll([...new Set(addresses)]);
  await navigator.serviceWorker.ready;
  table.dataset.kept = "";
  tell(table.dataset.offline);
}

addEventListener("hashchange", followLink);
await followLink();
// Without HTTPS, or in a private window, the table still works while there is a connection.
python.ready.then(keepForOffline).catch(console.warn);
