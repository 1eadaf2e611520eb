// Steps in the browser's history. The page scrolls in two panes, which no browser restores itself.

const PANES = ["main", "list"];
let step = "";

function writeHistory(method) {
  try {
    history[method]({ step }, "", addressOf({}));
  } catch {
    // Browsers refuse this in a sandboxed frame, or if it is done too often.
  }
}

function leaveStep() {
  const offsets = PANES.map((pane) => byId(pane).scrollTop);
  if (step) remember("sessionStorage", `scroll-${step}`, offsets);
  step = Math.random().toString(36);
}

/** Change the state. That is a step in the history, unless it goes on with a search or an API. */
function go(changes) {
  const goesOn = (key) => key === "finding" || (key === "search" && state.search);
  const moves = Object.keys(changes).some((key) => changes[key] !== state[key] && !goesOn(key));
  if (moves) leaveStep();
  Object.assign(state, changes);
  writeHistory(moves ? "pushState" : "replaceState");
  return draw();
}

/** After a link, Back, Forward or a reload. */
async function followAddress() {
  leaveStep();
  step = history.state?.step ?? step;
  const offsets = recall("sessionStorage", `scroll-${step}`);
  readAddress();
  writeHistory("replaceState");
  await draw();
  offsets?.forEach((offset, number) => (byId(PANES[number]).scrollTop = offset));
}

history.scrollRestoration = "manual";
addEventListener("hashchange", followAddress);
addEventListener("pagehide", leaveStep);
addEventListener("pageshow", (event) => event.persisted && (step = history.state?.step ?? step));
