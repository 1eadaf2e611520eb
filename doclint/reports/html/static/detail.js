// The view of the API that is open, with its findings filtered like the list.

let openApi = null;
/** The APIs whose hidden findings the reader has asked for, since the filters last changed. */
const unfiltered = new Set();

const shownCards = () => [...byId("view").querySelectorAll(".dl-finding:not([hidden])")];
const currentCard = () => shownCards().find((card) => card.dataset.finding === state.finding);

async function showDetail() {
  const api = apiById.get(state.api);
  if (api !== openApi) {
    const view = api && (await viewOf(api));
    if (api && state.api !== api.id) return;
    byId("view").replaceChildren(view ?? "");
    openApi = api;
  }
  const notices = [whyNoApi(api), whyNoFinding(api)];
  const paragraphs = notices.filter(Boolean).map((text) => make("p", { className: "notice" }, text));
  byId("notices").replaceChildren(...paragraphs);
  byId("unhide").hidden = true;
  if (api) filterView();
}

function whyNoApi(api) {
  return !api && say(index.partial ? "out-of-scope" : "unknown-api", { name: state.api });
}

/** Only a check that would have found it again can tell that a finding is gone. */
function whyNoFinding(api) {
  if (!api || !state.finding || allFindings.some(({ id }) => id === state.finding)) return "";
  const wasChecked = api.status === "paired" && !index.someRules && !index.failed;
  return say(wasChecked ? "gone" : "not-checked", { name: api.name });
}

function filterView() {
  const passing = unfiltered.has(openApi) ? openApi.findings : listed[listPosition()]?.findings;
  const shown = new Set([state.finding, ...(passing ?? []).map((finding) => finding.id)]);
  for (const card of byId("view").querySelectorAll(".dl-finding")) {
    card.hidden = !shown.has(card.dataset.finding) && !card.closest(".dl-causes");
    card.classList.toggle("dl-current", card.dataset.finding === state.finding);
    const rule = card.querySelector(".dl-rule");
    rule.title = inLanguage(index.rules[rule.textContent] ?? ["", ""]);
  }
  for (const mark of byId("view").querySelectorAll(".dl-cell mark")) {
    const wanted = mark.dataset.findings.split(" ").some((id) => shown.has(id));
    mark.classList.toggle("dl-off", !wanted);
  }
  const count = openApi.findings.filter((finding) => !shown.has(finding.id)).length;
  Object.assign(byId("unhide"), { hidden: !count, textContent: say("hidden", { count }) });
  linkView();
}

/** A view links to its own anchors; here the address has to name the API as well. */
function linkView() {
  byId("view").querySelector(".dl-name a").href = addressOf({ finding: "" });
  for (const card of shownCards()) {
    card.querySelector(".dl-permalink").href = addressOf({ finding: card.dataset.finding });
  }
  for (const link of byId("view").querySelectorAll("[data-group]")) {
    const everywhere = { ...DEFAULT_STATE, ...EVERY_SEVERITY, new: "", accepted: state.accepted };
    link.href = addressOf({ ...everywhere, group: link.dataset.group });
  }
}

function revealCurrentCard() {
  const card = currentCard();
  if (!card) return;
  card.closest("details")?.setAttribute("open", "");
  const covered = byId("view").querySelector(".dl-header").offsetHeight;
  card.style.scrollMarginTop = `${covered}px`;
  const room = byId("main").clientHeight - covered;
  card.scrollIntoView({ block: card.offsetHeight > room ? "start" : "center" });
  card.focus({ preventScroll: true });
}

function stepApi(direction) {
  const position = listPosition();
  const item = listed[position < 0 ? 0 : position + direction];
  return item && go({ api: item.api.id, finding: "" });
}

/** The next or previous finding, in this API or else in the nearest one that has any. */
async function stepFinding(direction) {
  const cards = state.api ? shownCards() : [];
  const nearest = direction > 0 ? 0 : -1;
  let card = cards[cards.indexOf(currentCard()) + direction];
  if (!card) {
    const at = listPosition();
    const ahead = direction > 0 ? listed.slice(at + 1) : listed.slice(0, Math.max(at, 0));
    const item = ahead.filter(({ findings }) => findings.length).at(nearest);
    if (!item) return;
    await go({ api: item.api.id, finding: "" });
    card = shownCards().at(nearest);
  }
  if (card) await go({ finding: card.dataset.finding });
}

// A click or Tab makes a card the current one, where it is: the keys go on from there.
byId("view").addEventListener("focusin", (event) => {
  const finding = event.target.closest(".dl-finding")?.dataset.finding;
  if (!finding || finding === state.finding) return;
  currentCard()?.classList.remove("dl-current");
  state.finding = drawn.finding = finding;
  currentCard().classList.add("dl-current");
  writeHistory("replaceState");
});
byId("unhide").onclick = () => unfiltered.add(openApi) && filterView();
