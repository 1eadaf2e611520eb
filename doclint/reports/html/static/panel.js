// A panel's language and folds, which outlast a reload, and links to what is folded away.

const FOLDS = `folds-${location.pathname}`;

function setLanguage(language) {
  for (const root of document.querySelectorAll(".dl-root")) root.dataset.dlLang = language;
}

/** Names a fold by its API and section, so that it is known again after the text has changed. */
function nameOf(fold) {
  const view = fold.closest(".dl-view") ?? (fold.matches(".dl-member") && fold.lastElementChild);
  const title = fold.matches(".dl-section") ? fold.firstElementChild.textContent : "";
  return `${view?.id ?? ""} ${fold.className} ${title}`;
}

function restore() {
  const language = recall("sessionStorage", "language");
  if (language) setLanguage(language);
  const folds = recall("sessionStorage", FOLDS) ?? {};
  for (const fold of document.querySelectorAll("details:is(.dl-panel, .dl-member, .dl-section)")) {
    fold.open = folds[nameOf(fold)] ?? fold.open;
  }
}

function unfoldTarget() {
  const target = document.querySelector(".dl-panel :target");
  for (let fold = target?.closest("details"); fold; fold = fold.parentElement.closest("details")) {
    fold.open = true;
  }
  target?.scrollIntoView();
}

document.addEventListener("click", ({ target }) => {
  const panel = target.closest(".dl-language")?.closest("[data-dl-lang]");
  const other = panel?.dataset.dlLang === "zh" ? "en" : "zh";
  if (panel) setLanguage(remember("sessionStorage", "language", other));
  const fold = target.closest(".dl-panel summary")?.parentElement;
  if (fold) {
    const folds = { ...recall("sessionStorage", FOLDS), [nameOf(fold)]: !fold.open };
    remember("sessionStorage", FOLDS, folds);
  }
});
document.addEventListener("DOMContentLoaded", restore);
addEventListener("hashchange", unfoldTarget);
addEventListener("load", () => {
  if (performance.getEntriesByType("navigation")[0]?.type !== "reload") unfoldTarget();
});
