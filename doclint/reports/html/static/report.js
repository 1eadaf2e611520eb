// The controls, the keyboard, and drawing the page from the state.

const root = document.documentElement;
const severityBoxes = [...document.getElementsByName("severity")];
let drawnPlace = "";

/** Change the state. Going to another API is a step in the history; filtering is not. */
function go(changes) {
  const address = addressOf(changes);
  const moves = "api" in changes && changes.api !== state.api;
  Object.assign(state, changes);
  try {
    history[moves ? "pushState" : "replaceState"](null, "", address);
  } catch {
    // Browsers refuse this in a sandboxed frame, or if it is done too often.
  }
  return draw();
}

async function draw() {
  const focused = document.activeElement;
  const place = `${state.api} ${state.finding}`;
  const moved = place !== drawnPlace;
  drawnPlace = place;
  document.title = state.api ? `${state.api} · doclint` : say("title");
  document.body.classList.toggle("reading", Boolean(state.api));
  showList(select(state));
  showControls();
  byId("overview").hidden = Boolean(state.api);
  byId("detail").hidden = !state.api;
  if (state.api) await showDetail();
  else showOverview();
  if (!focused.isConnected) (byId(focused.id) ?? byId("main")).focus({ preventScroll: true });
  if (moved) {
    document.body.classList.remove("searching");
    scrollListToCurrent();
    revealCurrentCard();
  }
}

function showControls() {
  const anySeverity = select({ ...state, severity: SEVERITIES.join(" ") });
  const counts = countBySeverity(anySeverity.flatMap((item) => item.findings));
  for (const box of severityBoxes) {
    box.checked = state.severity.includes(box.value);
    box.parentElement.querySelector(".count").textContent = counts[box.value].toLocaleString("en");
  }
  for (const key of ["search", "rule", "side", "module", "show"]) {
    if (byId(key).value !== state[key]) byId(key).value = state[key];
  }
  byId("new").checked = Boolean(state.new);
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

/** Read a preference, or keep one. Storage may be forbidden, which costs only the memory. */
function preference(name, value) {
  try {
    if (value) localStorage.setItem(`doclint-${name}`, value);
    return localStorage.getItem(`doclint-${name}`);
  } catch {
    return value;
  }
}

function filterBy(changes) {
  byId("list").scrollTop = 0;
  go({ ...changes, finding: "" });
}

for (const key of ["search", "rule", "side", "module", "show"]) {
  byId(key)[key === "search" ? "oninput" : "onchange"] = () => filterBy({ [key]: byId(key).value });
}
for (const box of severityBoxes) {
  const checked = () => severityBoxes.filter((other) => other.checked).map((other) => other.value);
  box.onchange = () => filterBy({ severity: checked().join(" ") });
}
byId("new").onchange = () => filterBy({ new: byId("new").checked ? "1" : "" });
byId("reset").onclick = () => filterBy(DEFAULT_FILTERS);
byId("show-filters").onclick = () => {
  byId("show-filters").ariaExpanded = document.body.classList.toggle("filtering");
};
byId("language").onclick = () => {
  setLanguage(preference("language", root.dataset.dlLang === "zh" ? "en" : "zh"));
  draw();
};
byId("theme").onclick = () => {
  root.dataset.theme = preference("theme", root.dataset.theme === "dark" ? "light" : "dark");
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
  o: () => go({ api: "", finding: "" }),
  "/": () => byId("search").select(),
  "?": () => byId("keys").showModal(),
};
let keysDone = Promise.resolve();
document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("#search, select");
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  if (typing || modified || byId("keys").open || !Object.hasOwn(KEYS, event.key)) return;
  event.preventDefault();
  // A step may have to unpack a view, and the next step starts from there.
  keysDone = keysDone.then(KEYS[event.key]).catch(reportError);
});

function followAddress() {
  readAddress();
  draw();
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
root.dataset.theme = preference("theme") ?? (prefersDark ? "dark" : "light");
setLanguage(preference("language") ?? index.lang);
addEventListener("hashchange", followAddress);
followAddress();
