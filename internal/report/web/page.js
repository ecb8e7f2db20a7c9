"use strict";

// The page is whole without this script, which reveals the controls that need it.
const theme = document.getElementById("theme");
theme.hidden = false;
theme.addEventListener("click", () => {
  const root = document.documentElement.dataset;
  const dark = root.theme ? root.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.theme = dark ? "light" : "dark";
});

const textOf = nodes => [...nodes].map(node => node.textContent).join(" ").toLowerCase();

// readItems lists what the filters can hide. A search reads an item's own words, and not our labels and questions:
// "blocked" would match every card that asks the agent to mark a requirement BLOCKED.
function readItems(section) {
  const bare = [...section.querySelectorAll(".turn")].filter(turn => !turn.querySelector(".item"));
  return [...section.querySelectorAll(".item"), ...bare].map(node => {
    const turn = node.closest(".turn");
    return {
      node,
      turn,
      data: { ...turn?.dataset, ...node.dataset },
      label: textOf(node.querySelectorAll(".pill")),
      text: textOf(node.querySelectorAll(".place, .message, .tag, .evidence, .event > :last-child")),
      context: textOf(turn?.querySelectorAll("h3, .facts, dd, .words") ?? []),
    };
  });
}

// search takes the name of a state as that state, since one name can be part of its opposite.
function search(items, query, labels) {
  const label = labels.find(label => ` ${query} `.includes(` ${label} `));
  const words = query.replace(label ?? "", " ").split(" ").filter(Boolean);
  const inState = items.filter(item => !label || item.label === label);
  const byOwnWords = new Set(inState.filter(item => words.every(word => item.text.includes(word))));
  const answered = new Set([...byOwnWords].map(item => item.turn));
  // The words around the cards count only for a turn in which no card matches by itself.
  const byContext = item =>
    !answered.has(item.turn) && words.every(word => item.text.includes(word) || item.context.includes(word));
  return inState.filter(item => byOwnWords.has(item) || byContext(item));
}

function enableFilters(bar, number) {
  const section = bar.closest("section");
  const menus = [...bar.querySelectorAll("select")];
  const input = bar.querySelector("input");
  const output = bar.querySelector("output");
  const rules = menus.find(menu => menu.name === "rule");
  const bars = [...document.querySelectorAll("button.rule")];
  const items = readItems(section);
  const turns = [...section.querySelectorAll(".turn")];
  const labels = bar.dataset.states.toLowerCase().split("|").sort((a, b) => b.length - a.length);
  const keyOf = control => control.name + (number || "");

  function apply() {
    const query = input.value.toLowerCase().trim().replace(/\s+/g, " ");
    const isChosen = item => menus.every(menu => !menu.value || item.data[menu.name] === menu.value);
    const shown = new Set(search(items, query, labels).filter(isChosen));
    const shownTurns = new Set([...shown].map(item => item.turn));
    for (const item of items) item.node.hidden = !shown.has(item);
    for (const turn of turns) turn.hidden = !shownTurns.has(turn);
    for (const button of bars) button.ariaPressed = button.value === rules?.value;
    const [count, all] = turns.length ? [shownTurns.size, turns.length] : [shown.size, items.length];
    output.value = output.dataset.count.replace("{shown}", count).replace("{all}", all);
    section.querySelector(".no-match").hidden = shown.size > 0;
  }

  // The address holds the choices, so that they outlast Back and a reload, and can be passed on.
  function save() {
    const choices = new URLSearchParams(location.hash.slice(1));
    for (const control of [...menus, input]) {
      choices.delete(keyOf(control));
      if (control.value) choices.set(keyOf(control), control.value);
    }
    apply();
    history.replaceState(null, "", "#" + choices);
  }

  function restore() {
    const choices = new URLSearchParams(location.hash.slice(1));
    for (const control of [...menus, input]) control.value = choices.get(keyOf(control)) ?? "";
    // An address may name a rule that this page does not have.
    for (const menu of menus) menu.selectedIndex = Math.max(0, menu.selectedIndex);
    apply();
  }

  for (const button of bars) {
    button.addEventListener("click", () => {
      if (rules) rules.value = rules.value === button.value ? "" : button.value;
      save();
      section.scrollIntoView();
      (rules ?? input).focus({ preventScroll: true });
    });
  }
  bar.addEventListener("input", save);
  addEventListener("pageshow", restore);
  addEventListener("hashchange", restore);
  bar.hidden = false;
  restore();
}

document.querySelectorAll("search").forEach(enableFilters);
