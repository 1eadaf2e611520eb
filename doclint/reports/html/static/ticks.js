// The places that a reviewer has ticked as right, and the one command that accepts them all.

const TICKS = `ticks-${index.edition}`;
/** Arguments of `doclint accept`. The report's writer has quoted them for a shell. */
const ticked = new Set(recall("sessionStorage", TICKS) ?? []);

/** For the argument of each group, those of its places. */
const members = new Map();
for (const [id, findings] of groupBy(allFindings.filter((it) => it.accept), (it) => it.group)) {
  members.set(contents.acceptGroups[id], findings.map((finding) => finding.accept));
}
const placesOf = (argument) => members.get(argument) ?? [argument];

function tickBox(argument, label = "") {
  const box = make("input", { type: "checkbox", value: argument, ariaLabel: label || say("tick") });
  return make("label", { className: "dl-tick" }, box, ` ${label}`);
}

/** A group takes the place of its members, and gives way to the rest once one is unticked. */
function setTick(argument, isTicked) {
  const places = new Set(placesOf(argument));
  for (const other of [...ticked].filter((it) => placesOf(it).some((place) => places.has(place)))) {
    if (isTicked && members.has(other)) continue;
    ticked.delete(other);
    for (const place of placesOf(other)) if (!places.has(place)) ticked.add(place);
  }
  if (isTicked) ticked.add(argument);
}

function showTicks() {
  const places = new Set([...ticked].flatMap(placesOf));
  for (const box of document.querySelectorAll(".dl-tick input")) {
    const count = placesOf(box.value).filter((place) => places.has(place)).length;
    box.checked = count === placesOf(box.value).length;
    box.indeterminate = count > 0 && !box.checked;
  }
  byId("ticks").hidden = !ticked.size;
  byId("tick-count").textContent = say("ticked", { count: places.size });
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

const tickCurrent = () => currentCard()?.querySelector(".dl-tick input")?.click();

function copyCommand() {
  if (!ticked.size) tickCurrent();
  return ticked.size && copyText(byId("command"), byId("copy-command"));
}

document.addEventListener("change", ({ target }) => {
  if (!target.matches(".dl-tick input")) return;
  changeTicks(() => setTick(target.value, target.checked));
});
byId("clear-ticks").onclick = () => changeTicks(() => ticked.clear());
byId("copy-command").onclick = copyCommand;
