// Pointing and copying in every side-by-side view of the page, present or still to come.

/** Storage may be forbidden; what is kept here then lasts as long as the page. */
const remembered = new Map();

function remember(storage, name, value) {
  remembered.set(name, value);
  try {
    window[storage].setItem(`doclint:${name}`, JSON.stringify(value));
  } catch {}
  return value;
}

function recall(storage, name) {
  try {
    return remembered.get(name) ?? JSON.parse(window[storage].getItem(`doclint:${name}`));
  } catch {
    return null;
  }
}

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

/** Copy an element's text, and say whether that worked. The `control` says so for a while. */
async function copyText(element, control) {
  try {
    await navigator.clipboard.writeText(element.textContent);
  } catch {
    // Plain http and sandboxed frames have no clipboard. At worst the text is left selected.
    element.closest("details")?.setAttribute("open", "");
    getSelection().selectAllChildren(element);
    if (!document.execCommand("copy")) return false;
  }
  control.classList.add("dl-copied");
  setTimeout(() => control.classList.remove("dl-copied"), 2000);
  return true;
}

/** Copy a finding's review comment, in the language of the interface. */
function copyComment(card) {
  const language = card.closest("[data-dl-lang]").dataset.dlLang;
  const comment = card.querySelector(`.dl-comment pre.dl-say-${language}`);
  return copyText(comment, card.querySelector(".dl-copy"));
}

async function copyLink(link) {
  const address = Object.assign(document.createElement("code"), { textContent: link.href });
  link.closest(".dl-finding").append(address);
  if (await copyText(address, link)) address.remove();
}

document.addEventListener("pointerover", (event) => pointAt(event.target));
document.addEventListener("focusin", (event) => pointAt(event.target));
document.addEventListener("click", (event) => {
  const card = event.target.closest(".dl-copy")?.closest(".dl-finding");
  if (card) copyComment(card);
  const link = event.target.closest(".dl-permalink");
  if (link) copyLink(link);
});
