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

/** Change the state. Going to another API is a step in the history; filtering is not. */
function go(changes) {
  const moves = "api" in changes && changes.api !== state.api;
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
