// The language button of a panel, and links to what is folded away in one.

document.addEventListener("click", (event) => {
  const panel = event.target.closest(".dl-language")?.closest("[data-dl-lang]");
  if (!panel) return;
  const language = panel.dataset.dlLang === "zh" ? "en" : "zh";
  for (const each of document.querySelectorAll(".dl-panel")) each.dataset.dlLang = language;
});

function unfoldTarget() {
  const target = document.querySelector(".dl-panel :target");
  for (let fold = target?.closest("details"); fold; fold = fold.parentElement.closest("details")) {
    fold.open = true;
  }
  target?.scrollIntoView();
}

addEventListener("load", unfoldTarget);
addEventListener("hashchange", unfoldTarget);
