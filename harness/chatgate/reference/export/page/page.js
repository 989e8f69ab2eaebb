// Conveniences only: the page is whole without this script.
const root = document.documentElement;
const fold = document.getElementById("fold");
const setOpen = (open) => {
  for (const section of document.querySelectorAll("details")) section.open = open;
  fold.textContent = open ? "Collapse all" : "Expand all";
};
fold.addEventListener("click", () => setOpen(fold.textContent === "Expand all"));
addEventListener("beforeprint", () => setOpen(true));
document.getElementById("theme").addEventListener("click", () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
});
document.querySelector(".controls").hidden = false;
