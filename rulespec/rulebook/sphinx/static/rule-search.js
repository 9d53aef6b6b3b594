// Puts the rules that match a search, in everyday or French words, above Sphinx's own results.
"use strict";

const MOST_RULES = 10;

function findRules(query) {
  const stemmer = new Stemmer();
  const filler = new Set(RULE_WORDS.filler);
  const folded = query.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
  const asked = [...new Set(folded.match(/[\p{L}\p{N}]+/gu))].filter((word) => !filler.has(word));
  const stems = new Map();
  const stem = (word) => {
    if (!stems.has(word)) stems.set(word, stemmer.stemWord(word));
    return stems.get(word);
  };
  const weight = (rule, word) => {
    const alike = Object.keys(rule.words).filter((each) => stem(each) === stem(word));
    return Math.max(0, ...alike.map((each) => rule.words[each] * (each === word ? 1 : 0.8)));
  };

  const weights = RULE_WORDS.rules.map((rule) => asked.map((word) => weight(rule, word)));
  const rarity = asked.map((_, n) =>
    Math.log(1 + weights.length / (1 + weights.filter((row) => row[n]).length)),
  );
  return RULE_WORDS.rules
    .map((rule, index) => {
      const found = weights[index].filter(Boolean).length;
      const sum = weights[index].reduce((all, each, n) => all + Math.sqrt(each) * rarity[n], 0);
      const score = rule.id === folded.trim() ? Infinity : sum * found;
      return { rule, score: found > asked.length / 2 || score === Infinity ? score : 0 };
    })
    .filter(({ score }) => score > 0)
    .sort((one, other) => other.score - one.score)
    .slice(0, MOST_RULES)
    .map(({ rule }) => rule);
}

// This runs before Sphinx's own listener, which starts the search.
document.addEventListener("DOMContentLoaded", () => {
  const asked = new URLSearchParams(location.search).get("q") ?? "";
  document.querySelectorAll(".rs-search input").forEach((box) => {
    box.value = asked;
    if (!asked) box.focus();
  });
  const searchPages = Search._performSearch;
  Search._performSearch = (query, ...terms) => {
    // Sphinx would mark these words on the next page, and it garbles the pictures' text doing so.
    localStorage.removeItem("sphinx_highlight_terms");
    const rules = findRules(query);
    const anchors = new Set(rules.map((rule) => `#${rule.id}`));
    const pages = searchPages(query, ...terms).filter(([, , anchor]) => !anchors.has(anchor));
    const first = rules.map(({ page, title, id, text }) => [page, title, `#${id}`, text, 99, "", "object"]);
    // Sphinx shows its results from the end of the list.
    return [...pages, ...first.reverse()];
  };
});
