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
  const buttons = stepper.querySelectorAll("button");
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
    const game = await loadGame(stepper.dataset.game).catch(() => null);
    if (!game) {
      caption.textContent = stepper.dataset.failed;
      return;
    }
    const [title, ...shown] = game.frames[slider.value].map((piece) => game.pieces[piece]);
    caption.innerHTML = title;
    stepper.querySelector(".rs-frame").innerHTML = shown.join("");
  };
  slider.addEventListener("input", show);
  for (const button of buttons) {
    button.addEventListener("click", () => {
      slider.value = destination(button);
      show();
    });
  }
  markEnds();
}
