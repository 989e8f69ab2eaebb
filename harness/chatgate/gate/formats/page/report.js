"use strict";
// The page is whole without this script, which adds the filters, the theme switch and the copy buttons.
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const [find, gate, theme, matches] = ["find", "gate", "theme", "matches"].map((id) => document.getElementById(id));
const statuses = all("input[name=status]");
const entries = all("[data-status]").map((element) => ({
  element,
  words: `${element.textContent} ${element.dataset.words}`.toLowerCase(),
}));

function filter() {
  const sought = find.value.toLowerCase().split(/\s+/).filter(Boolean);
  const wanted = statuses.filter((box) => box.checked).map((box) => box.value);
  const isFiltered = sought.length > 0 || gate.value !== "" || wanted.length < statuses.length;
  for (const { element, words } of entries) {
    const { status, gate: gates } = element.dataset;
    const fits = wanted.includes(status) && gates.includes(gate.value);
    element.hidden = !(fits && sought.every((word) => words.includes(word)));
  }
  for (const group of all("[data-group]")) {
    group.hidden = !group.querySelector("[data-status]:not([hidden])");
    if (group.matches("details")) group.open = isFiltered;
  }
  const count = (selector) => all(`${selector}:not([hidden])`).length;
  const rows = `${count(".requirement")} of ${all(".requirement").length} requirements`;
  const cards = `${count(".blocker")} of ${all(".blocker").length} blockers, `;
  matches.value = isFiltered ? (all(".blocker").length ? cards : "") + rows : "";
}

function clearFilters() {
  find.value = gate.value = "";
  for (const box of statuses) box.checked = true;
  filter();
}

function showTheme(isDark) {
  theme.textContent = isDark ? "Light" : "Dark";
}

async function copy(button) {
  const code = button.previousElementSibling;
  getSelection().selectAllChildren(code);
  // A browser may refuse, and then the command is at least selected.
  await navigator.clipboard?.writeText(code.textContent).then(
    () => (button.textContent = "Copied"),
    () => {},
  );
}

document.querySelector("search").addEventListener("input", filter);
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") clearFilters();
  if (event.key === "/" && event.target !== find) {
    event.preventDefault();
    find.focus();
  }
});
document.addEventListener("click", ({ target }) => {
  const link = target.closest("a[href^='#']");
  if (link && document.querySelector(link.hash).closest("[hidden]")) clearFilters();
  if (target.matches(".copy")) copy(target);
});
theme.addEventListener("click", () => {
  const isDark = theme.textContent === "Dark";
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  showTheme(isDark);
});

showTheme(matchMedia("(prefers-color-scheme: dark)").matches);
for (const element of all(".scripted")) element.hidden = false;
