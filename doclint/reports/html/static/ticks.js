// The places that a reviewer has ticked as right, and the one command that accepts them all.

const TICKS = `ticks-${index.edition}`;
/** Arguments of `doclint accept`. The report's writer has quoted them for a shell. */
const ticked = new Set(recall("sessionStorage", TICKS) ?? []);

function tickBox(argument, label) {
  const box = make("input", { type: "checkbox", value: argument });
  return make("label", { className: "dl-tick" }, box, ` ${label}`);
}

function showTicks() {
  for (const box of document.querySelectorAll(".dl-tick input")) box.checked = ticked.has(box.value);
  byId("ticks").hidden = !ticked.size;
  byId("tick-count").textContent = say("ticked", { count: ticked.size });
  // Sorted, the options come before the places.
  const options = (argument) => Number(!argument.startsWith("--"));
  const words = [...ticked].sort((a, b) => options(a) - options(b));
  byId("command").textContent = ["doclint accept", ...words].join(" ");
}

function changeTicks(change) {
  change();
  remember("sessionStorage", TICKS, [...ticked]);
  showTicks();
}

document.addEventListener("change", ({ target }) => {
  if (!target.matches(".dl-tick input")) return;
  changeTicks(() => ticked[target.checked ? "add" : "delete"](target.value));
});
byId("clear-ticks").onclick = () => changeTicks(() => ticked.clear());
byId("copy-command").onclick = () => copyText(byId("command"), byId("ticks"));
