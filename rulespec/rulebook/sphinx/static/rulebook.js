// What every page needs: links that open a fold, and badges that say what they mean.
"use strict";

// Opens the folds around an element, and a folded example of its own, then says if there were any.
function reveal(target) {
  const folds = [...target.querySelectorAll(":scope > .rs-minor > details, :scope > .rs-more > .rs-minor > details")];
  for (let at = target; (at = at.parentElement.closest("details")); ) folds.push(at);
  for (const fold of folds) fold.open = true;
  return folds.length > 0;
}

function revealTarget() {
  const target = document.getElementById(location.hash.slice(1));
  if (target && reveal(target)) target.scrollIntoView();
}

addEventListener("hashchange", revealTarget);
revealTarget();

// A finger cannot hover, so a tap writes the badge's title beside it.
document.addEventListener("click", ({ target }) => {
  const badge = target.closest(".rs-badge[title]");
  if (!badge) return;
  const wasOpen = badge.getAttribute("aria-expanded") === "true";
  badge.setAttribute("aria-expanded", !wasOpen);
  if (wasOpen) return badge.nextElementSibling.remove();
  const meaning = document.createElement("span");
  meaning.className = "rs-meaning";
  meaning.textContent = badge.title;
  badge.after(meaning);
});
