// Steps through a game. Its pictures come as a script, which also loads from a file: address.
"use strict";

const rulebookGames = new Map();

function rulebookGame(key, game) {
  rulebookGames.get(key).resolve(game);
}

function loadGame(key) {
  if (!rulebookGames.has(key)) {
    const loading = {};
    loading.promise = new Promise((resolve, reject) => {
      loading.resolve = resolve;
      const script = document.createElement("script");
      script.src = `${document.documentElement.dataset.content_root}_static/games/${key}.js`;
      script.onerror = () => {
        rulebookGames.delete(key);
        reject();
      };
      document.head.append(script);
    });
    rulebookGames.set(key, loading);
  }
  return rulebookGames.get(key).promise;
}

for (const stepper of document.querySelectorAll(".rs-stepper")) {
  const slider = stepper.querySelector("input");
  const caption = stepper.querySelector(".rs-step");
  const frame = stepper.querySelector(".rs-frame");
  const buttons = stepper.querySelectorAll("button");
  const onTable = stepper.parentElement.querySelector(".rs-on-table a");
  const prefix = `#${stepper.id}-move-`;
  const destination = (button) => {
    const now = Number(slider.value);
    const last = Number(slider.max);
    const steps = { first: 0, back: Math.max(now - 1, 0), next: Math.min(now + 1, last), last };
    return steps[button.dataset.go];
  };
  const markEnds = () => {
    for (const button of buttons) {
      button.setAttribute("aria-disabled", destination(button) === Number(slider.value));
    }
  };
  const show = async () => {
    markEnds();
    stepper.setAttribute("aria-busy", "true");
    caption.textContent = stepper.dataset.loading;
    const game = await loadGame(stepper.dataset.game).catch(() => null);
    stepper.removeAttribute("aria-busy");
    stepper.classList.toggle("rs-stale", !game);
    if (!game) {
      caption.textContent = stepper.dataset.failed;
      return;
    }
    const [title, ...shown] = game.frames[slider.value].map((piece) => game.pieces[piece]);
    caption.innerHTML = title;
    // A shorter frame would pull the buttons from under the reader's finger.
    frame.style.minHeight = `${frame.offsetHeight}px`;
    frame.innerHTML = shown.join("");
    if (onTable) onTable.hash = `${onTable.hash.split("&")[0]}&at=${slider.value}`;
  };
  // The address has the latest move, and the history has that of every game on the page.
  const remember = () => {
    history.replaceState({ ...history.state, [stepper.id]: slider.value }, "", prefix + slider.value);
  };
  const resume = () => {
    const linked = location.hash.startsWith(prefix) ? location.hash.slice(prefix.length) : "";
    const kept = history.state?.[stepper.id];
    const step = /^\d+$/.test(linked) ? linked : kept;
    if (step === undefined) return;
    reveal(stepper);
    // After a reload or Back, the browser itself returns to where the reader was.
    if (linked && kept === undefined) stepper.scrollIntoView();
    if (step === slider.value) return;
    slider.value = step;
    show();
  };
  slider.addEventListener("input", show);
  slider.addEventListener("change", remember);
  for (const button of buttons) {
    button.addEventListener("click", () => {
      slider.value = destination(button);
      remember();
      show();
    });
  }
  addEventListener("hashchange", resume);
  markEnds();
  resume();
}
