// The view of the API that is open, with its findings filtered like the list.

let openApi = null;
let showsHidden = false;

const shownCards = () => [...byId("view").querySelectorAll(".dl-finding:not([hidden])")];
const currentCard = () => shownCards().find((card) => card.dataset.finding === state.finding);

async function showDetail() {
  const api = apiById.get(state.api);
  if (!api) {
    openApi = null;
    byId("unhide").hidden = true;
    const notice = make("p", { className: "notice" }, say("unknown-api", { name: state.api }));
    byId("view").replaceChildren(notice);
    return;
  }
  if (api !== openApi) {
    const html = await viewOf(api);
    if (state.api !== api.id) return;
    byId("view").innerHTML = html;
    byId("main").scrollTop = 0;
    openApi = api;
    showsHidden = false;
  }
  filterView();
  linkView();
}

function filterView() {
  const passing = showsHidden ? openApi.findings : (listed[listPosition()]?.findings ?? []);
  const shown = new Set([state.finding, ...passing.map((finding) => finding.id)]);
  for (const card of byId("view").querySelectorAll(".dl-finding")) {
    card.hidden = !shown.has(card.dataset.finding);
    card.classList.toggle("dl-current", card.dataset.finding === state.finding);
    const rule = card.querySelector(".dl-rule");
    rule.title = inLanguage(index.rules[rule.textContent] ?? ["", ""]);
  }
  for (const mark of byId("view").querySelectorAll(".dl-cell mark")) {
    const wanted = mark.dataset.findings.split(" ").some((id) => shown.has(id));
    mark.classList.toggle("dl-off", !wanted);
  }
  const count = openApi.findings.length - shownCards().length;
  Object.assign(byId("unhide"), { hidden: !count, textContent: say("hidden", { count }) });
}

/** A view links to its own anchors; here the address has to name the API as well. */
function linkView() {
  byId("view").querySelector(".dl-name a").href = addressOf({ finding: "" });
  for (const card of shownCards()) {
    card.querySelector(".dl-permalink").href = addressOf({ finding: card.dataset.finding });
  }
}

function revealCurrentCard() {
  const card = currentCard();
  if (!card) return;
  card.closest("details")?.setAttribute("open", "");
  card.scrollIntoView({ block: "center" });
  card.focus({ preventScroll: true });
}

function stepApi(step) {
  const position = listPosition();
  const item = listed[position < 0 ? 0 : position + step];
  return item && go({ api: item.api.id, finding: "" });
}

/** The next or previous finding, in this API or else in the nearest one that has any. */
async function stepFinding(step) {
  const cards = state.api ? shownCards() : [];
  let card = cards[cards.indexOf(currentCard()) + step];
  if (!card) {
    const position = listPosition();
    const ahead = step > 0 ? listed.slice(position + 1) : listed.slice(0, Math.max(position, 0));
    const item = ahead.filter(({ findings }) => findings.length).at(step > 0 ? 0 : -1);
    if (!item) return;
    await go({ api: item.api.id, finding: "" });
    card = shownCards().at(step > 0 ? 0 : -1);
  }
  if (card) await go({ finding: card.dataset.finding });
}

byId("unhide").onclick = () => {
  showsHidden = true;
  showDetail();
};
byId("previous").onclick = () => stepApi(-1);
byId("next").onclick = () => stepApi(1);
