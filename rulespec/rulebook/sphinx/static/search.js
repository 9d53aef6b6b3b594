// The search page. Names and pages are found at once; answers come from `ask`, run by Python.

const ANSWER = "rulespec.rulebook.lookup.page:answer";
const { markup, names, modules, gameOfPage } = RULEBOOK_SEARCH;

const page = document.getElementById("search-results");
page.innerHTML = markup;
const one = (selector) => page.querySelector(selector);
const form = one("form");
const { q: box, game: filter } = form.elements;
let python;
let latest;

const loosely = (text) =>
  text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").match(/[\p{L}\p{N}_]+/gu)?.join(" ");

function list(section, found) {
  const items = found.map(({ address, title, note }) => {
    const item = document.createElement("li");
    const link = Object.assign(document.createElement("a"), { href: address, textContent: title });
    item.append(link, Object.assign(document.createElement("span"), { textContent: note ?? "" }));
    return item;
  });
  one(`${section} ul`).replaceChildren(...items);
  one(section).hidden = !items.length;
}

function named(question) {
  const [typed, plain] = [question.replace(/`|\(\)/g, ""), loosely(question)];
  return names.filter(
    ({ exact, loose }) => exact.includes(typed) || (plain && loose.map(loosely).includes(plain)),
  );
}

function pagesWith(question) {
  const found = Search._performSearch(...Search._parseQuery(question));
  // Sphinx would mark these words on the next page, and it garbles the pictures' text doing so.
  localStorage.removeItem("sphinx_highlight_terms");
  return found.reverse().map(([name, title, anchor, note]) => {
    const address = name + DOCUMENTATION_OPTIONS.LINK_SUFFIX + anchor;
    return { address, title, note, game: gameOfPage[name] };
  });
}

function onProgress(fraction) {
  if (fraction < 1) return (one("progress").value = fraction);
  one("progress").removeAttribute("value");
  one(".rs-loading p").textContent = one(".rs-loading p").dataset.starting;
}

async function start() {
  const { startPython } = await import("./python/python.js");
  return startPython({ libraries: ["rapidfuzz", "snowballstemmer", "tomli"], onProgress });
}

function show(part) {
  for (const each of page.querySelectorAll("#rs-answers > div")) each.hidden = !each.matches(part);
}

async function answer(question, game) {
  const mine = (latest = {});
  one("#rs-answers").hidden = !question;
  if (!question) return;
  // Once Python is running, the last answers stay for the moment that the next ones take.
  if (!one(".rs-found").hasChildNodes()) show(".rs-loading");
  try {
    const { call } = await (python ??= start());
    const html = await call(ANSWER, question, game, document.documentElement.lang, modules);
    if (mine !== latest) return;
    one(".rs-found").innerHTML = html;
    show(".rs-found");
  } catch (error) {
    console.error(error);
    if (mine === latest) show(".rs-failed");
  }
}

function search() {
  const stated = new URLSearchParams(location.search);
  box.value = stated.get("q") ?? "";
  filter.value = stated.get("game");
  if (filter.selectedIndex < 0) filter.selectedIndex = 0;
  const [question, game] = [box.value.trim(), filter.value];
  const fits = (each) => !game || !each.game || each.game === game;
  const first = named(question).filter(fits);
  const isNew = ({ address }) => !first.some((each) => each.address === address);
  list("#rs-names", first);
  answer(question, game);
  list("#rs-pages", question ? pagesWith(question).filter(fits).filter(isNew) : []);
  if (!question) box.focus();
}

// A new question does not load the page again, which would start Python again.
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const stated = [...new FormData(form)].filter(([, value]) => value);
  history.pushState(null, "", `?${new URLSearchParams(stated)}`);
  if (matchMedia("(pointer: coarse)").matches) box.blur(); // The keyboard would hide the answers.
  search();
});
filter.addEventListener("change", () => form.requestSubmit());
one(".rs-failed button").addEventListener("click", () => location.reload());
addEventListener("popstate", search);
Search.performSearch = () => {}; // Sphinx would list its results a second time.
search();
