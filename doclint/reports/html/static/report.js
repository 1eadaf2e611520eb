// The controls, the keyboard, and drawing the page from the state.

const root = document.documentElement;
const severityBoxes = [...document.getElementsByName("severity")];
const SWITCHES = ["new", "accepted", "group"];
const drawn = { api: "", finding: "" };

async function draw() {
  const focused = document.activeElement;
  const opens = state.api !== drawn.api;
  const moved = opens || state.finding !== drawn.finding;
  Object.assign(drawn, { api: state.api, finding: state.finding });
  document.title = state.api ? `${state.api} · doclint` : say("title");
  document.body.classList.toggle("reading", Boolean(state.api));
  showList(select(state));
  showControls();
  byId("overview").hidden = Boolean(state.api);
  byId("detail").hidden = byId("pager").hidden = !state.api;
  if (state.api) await showDetail().then(showTicks);
  else showOverview();
  if (opens) byId("main").scrollTop = 0;
  if (!focused.checkVisibility()) {
    const successor = byId(focused.id);
    (successor?.checkVisibility() ? successor : byId("main")).focus({ preventScroll: true });
  }
  if (moved) {
    document.body.classList.remove("searching");
    scrollListToCurrent();
    revealCurrentCard();
  }
}

function showControls() {
  const counts = countBySeverity(findingsOf(select({ ...state, ...EVERY_SEVERITY })));
  for (const box of severityBoxes) {
    box.checked = state.severity.includes(box.value);
    box.parentElement.querySelector(".count").textContent = counts[box.value].toLocaleString("en");
  }
  for (const key of ["search", "rule", "side", "module", "show"]) {
    if (byId(key).value !== state[key]) byId(key).value = state[key];
  }
  for (const key of SWITCHES) byId(key).checked = Boolean(state[key]);
  byId("group").parentElement.hidden = !state.group;
  byId("reset").hidden = !isFiltered();
  byId("home").href = byId("to-overview").href = addressOf({ api: "", finding: "" });
  byId("previous").disabled = listPosition() < 1;
  byId("next").disabled = listPosition() === listed.length - 1;
}

/** Words in attributes and options, which the style sheet cannot switch. */
function setLanguage(language) {
  root.dataset.dlLang = language;
  root.lang = language === "zh" ? "zh-CN" : "en";
  for (const element of document.querySelectorAll("[data-label]")) {
    element.ariaLabel = say(element.dataset.label);
    if (element.tagName === "BUTTON") element.title = element.ariaLabel;
  }
  byId("search").placeholder = say("search");
  const distinct = (values) => [...new Set(values)].sort();
  const offer = (id, anything, values, label) =>
    byId(id).replaceChildren(
      new Option(say(anything), ""),
      ...values.map((value) => new Option(label(value), value)),
    );
  const shows = { all: "show-all", consistent: "consistent" };
  offer("rule", "any-rule", distinct(allFindings.map((finding) => finding.rule)), String);
  offer("side", "any-side", ["en", "zh", "both"], (side) => say(`side-${side}`));
  offer("module", "any-module", distinct(apis.map(moduleOf)), (module) =>
    module === NO_MODULE ? say("no-module") : module,
  );
  offer("show", "show-findings", [...Object.keys(shows), ...STATUSES], (show) =>
    say(shows[show] ?? `status-${show}`),
  );
}

function filterBy(changes) {
  byId("list").scrollTop = 0;
  unfiltered.clear();
  go({ ...changes, finding: "" });
}

for (const key of ["search", "rule", "side", "module", "show"]) {
  byId(key)[key === "search" ? "oninput" : "onchange"] = () => filterBy({ [key]: byId(key).value });
}
// A dropdown keeps the keys while they are used in it. After a choice by pointer it gives them back.
for (const dropdown of document.querySelectorAll("select")) {
  let isTyping = false;
  dropdown.onpointerdown = dropdown.onblur = () => (isTyping = false);
  dropdown.onkeydown = (event) => {
    isTyping = true;
    if (event.key === "Escape") byId("main").focus();
  };
  dropdown.addEventListener("change", () => isTyping || byId("main").focus());
}
for (const box of severityBoxes) {
  const checked = () => severityBoxes.filter((other) => other.checked).map((other) => other.value);
  box.onchange = () => filterBy({ severity: checked().join(" ") });
}
for (const key of SWITCHES) {
  byId(key).onchange = () => filterBy({ [key]: byId(key).checked ? "1" : "" });
}
byId("reset").onclick = () => filterBy(DEFAULT_FILTERS);
byId("show-filters").onclick = () => {
  byId("show-filters").ariaExpanded = document.body.classList.toggle("filtering");
};
byId("language").onclick = () => {
  setLanguage(remember("localStorage", "language", root.dataset.dlLang === "zh" ? "en" : "zh"));
  draw();
};
byId("theme").onclick = () => {
  const other = root.dataset.theme === "dark" ? "light" : "dark";
  root.dataset.theme = remember("localStorage", "theme", other);
};
byId("help").onclick = () => byId("keys").showModal();
byId("keys").querySelector("button").onclick = () => byId("keys").close();

byId("search").addEventListener("input", () => document.body.classList.add("searching"));
byId("search").onkeydown = (event) => {
  // While Chinese is being typed, Enter belongs to the input method.
  if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
  event.preventDefault();
  byId("main").focus();
  if (event.key === "Enter" && listed.length) go({ api: listed[0].api.id, finding: "" });
};

const KEYS = {
  j: () => stepFinding(1),
  k: () => stepFinding(-1),
  n: () => stepApi(1),
  p: () => stepApi(-1),
  c: () => currentCard() && copyComment(currentCard()),
  x: tickCurrent,
  a: copyCommand,
  o: () => go({ api: "", finding: "" }),
  "/": () => byId("search").select(),
  "?": () => byId("keys").showModal(),
};
const PAGER = { previous: "p", next: "n", "previous-finding": "k", "next-finding": "j" };
let actionsDone = Promise.resolve();

/** A step may have to unpack a view, and the next step starts from there. */
function inTurn(action) {
  actionsDone = actionsDone.then(action).catch(reportError);
}

for (const [id, key] of Object.entries(PAGER)) byId(id).onclick = () => inTurn(KEYS[key]);
document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("#search, select");
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  if (typing || modified || byId("keys").open || !Object.hasOwn(KEYS, event.key)) return;
  event.preventDefault();
  inTurn(KEYS[event.key]);
});

const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
root.dataset.theme = recall("localStorage", "theme") ?? (prefersDark ? "dark" : "light");
setLanguage(recall("localStorage", "language") ?? index.lang);
followAddress();
