"use strict";

// The page is whole without this script, which reveals the controls that need it.
const theme = document.getElementById("theme");
theme.hidden = false;
theme.addEventListener("click", () => {
  const root = document.documentElement.dataset;
  const dark = root.theme ? root.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.theme = dark ? "light" : "dark";
});

function enableFilters(bar) {
  const section = bar.closest("section");
  const menus = [...bar.querySelectorAll("select")];
  const textOf = (...nodes) => nodes.map(node => node.textContent).join(" ").toLowerCase();
  const turns = [...section.querySelectorAll(".turn")];
  const around = new Map(turns.map(turn => [turn, textOf(...turn.querySelectorAll(".about, details"))]));
  // A turn with nothing but a disclosure is an item itself.
  const nodes = [...section.querySelectorAll(".item"), ...turns.filter(turn => !turn.querySelector(".item"))];
  const items = nodes.map(node => {
    const turn = node.closest(".turn");
    return { node, turn, data: { ...turn?.dataset, ...node.dataset }, text: textOf(node) };
  });

  function apply() {
    const words = bar.querySelector("input").value.toLowerCase().split(/\s+/);
    const shown = new Set(items.filter(item =>
      menus.every(menu => !menu.value || item.data[menu.name] === menu.value) &&
      words.every(word => item.text.includes(word) || around.get(item.turn)?.includes(word))));
    const shownTurns = new Set([...shown].map(item => item.turn));
    for (const item of items) item.node.hidden = !shown.has(item);
    for (const turn of turns) turn.hidden = !shownTurns.has(turn);
    bar.querySelector("output").value = `${shown.size} / ${items.length}`;
    section.querySelector(".no-match").hidden = shown.size > 0;
  }

  const rules = menus.find(menu => menu.name === "rule");
  for (const button of rules ? document.querySelectorAll("button.rule") : []) {
    button.addEventListener("click", () => {
      rules.value = rules.value === button.value ? "" : button.value;
      apply();
      section.scrollIntoView();
    });
  }
  bar.addEventListener("input", apply);
  bar.hidden = false;
  apply();
}

document.querySelectorAll("search").forEach(enableFilters);
