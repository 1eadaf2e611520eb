// Pointing and copying in every side-by-side view of the page, present or still to come.

/** Light a row's counterparts, or the text that a finding is about. */
function pointAt(element) {
  for (const lit of document.querySelectorAll(".dl-lit")) lit.classList.remove("dl-lit");
  const view = element.closest?.(".dl-view");
  const source = view && element.closest("[data-link], [data-finding]");
  if (!source) return;
  const { link, finding } = source.dataset;
  const selector = finding ? `mark[data-findings~="${finding}"]` : `[data-link="${link}"]`;
  for (const counterpart of view.querySelectorAll(selector)) counterpart.classList.add("dl-lit");
}

/** Copy a finding's review comment, in the language of the interface. */
async function copyComment(card) {
  const language = card.closest("[data-dl-lang]").dataset.dlLang;
  const comment = card.querySelector(`.dl-comment pre.dl-say-${language}`);
  try {
    await navigator.clipboard.writeText(comment.textContent);
  } catch {
    // Plain http and sandboxed frames have no clipboard. At worst the text is left selected.
    comment.parentElement.open = true;
    getSelection().selectAllChildren(comment);
    if (!document.execCommand("copy")) return;
  }
  card.classList.add("dl-copied");
  setTimeout(() => card.classList.remove("dl-copied"), 2000);
}

document.addEventListener("pointerover", (event) => pointAt(event.target));
document.addEventListener("focusin", (event) => pointAt(event.target));
document.addEventListener("click", (event) => {
  const button = event.target.closest(".dl-copy");
  if (button) copyComment(button.closest(".dl-finding"));
});
