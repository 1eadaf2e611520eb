// The list of APIs. Only the rows in sight are in the document, so its length costs nothing.

const ROW_HEIGHT = 40;
const SPARE_ROWS = 10;
let listed = [];
let drawnRows = new Map();

function showList(selected) {
  listed = selected;
  drawnRows = new Map();
  const findings = findingsOf(selected).length;
  const tally = selected.length ? [say("tally", { apis: selected.length, findings })] : [];
  // Beside a list of APIs, only the offer of hidden severities is of use.
  byId("tally").replaceChildren(...tally, ...(findings ? [] : whyNoFindings().slice(tally.length)));
  byId("list").firstElementChild.replaceChildren();
  byId("list").firstElementChild.style.height = `${selected.length * ROW_HEIGHT}px`;
  drawRows();
}

/** Rows that stay in sight are left in place, or scrolling would take the focus from them. */
function drawRows() {
  const { scrollTop, clientHeight, firstElementChild: holder } = byId("list");
  const first = Math.max(Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS, 0);
  const end = Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + SPARE_ROWS;
  for (const [number, row] of drawnRows) {
    if (number >= first && number < end) continue;
    row.remove();
    drawnRows.delete(number);
  }
  for (let number = Math.min(end, listed.length) - 1; number >= first; number--) {
    if (drawnRows.has(number)) continue;
    drawnRows.set(number, listRow(number));
    holder.insertBefore(drawnRows.get(number), drawnRows.get(number + 1) ?? null);
  }
}

function listRow(number) {
  const { api, findings } = listed[number];
  const cut = api.module ? api.module.length + 1 : api.name.lastIndexOf("/") + 1;
  const name = make(
    "span",
    { className: "name" },
    make("small", {}, api.name.slice(0, cut)),
    make("b", {}, api.name.slice(cut)),
  );
  const verdict = api.consistent ? `✓ ${say("consistent")}` : say(`status-${api.status}`);
  const badges = findings.length
    ? severityBadges(countBySeverity(findings))
    : [make("small", {}, verdict)];
  const isNew = index.compared && findings.some((finding) => finding.standing === "new");
  if (isNew) badges.unshift(standingTag("new"));
  const href = addressOf({ api: api.id, finding: "" });
  const link = make("a", { href, title: api.name, tabIndex: -1 }, name, ...badges);
  if (api.id === state.api) link.setAttribute("aria-current", "page");
  const row = make("li", { ariaPosInSet: number + 1, ariaSetSize: listed.length }, link);
  row.style.top = `${number * ROW_HEIGHT}px`;
  row.style.height = `${ROW_HEIGHT}px`;
  return row;
}

const listPosition = () => listed.findIndex((item) => item.api.id === state.api);

function scrollListToCurrent() {
  const list = byId("list");
  const top = listPosition() * ROW_HEIGHT;
  const inSight = top >= list.scrollTop && top + ROW_HEIGHT <= list.scrollTop + list.clientHeight;
  if (top >= 0 && !inSight) list.scrollTop = top - list.clientHeight / 3;
}

// The list is one stop for Tab; within it, the arrows move.
byId("list").onkeydown = (event) => {
  const direction = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
  if (direction === undefined || event.target !== byId("list")) return;
  event.preventDefault();
  inTurn(() => stepApi(direction));
  if (!direction) byId("main").focus();
};
byId("list").addEventListener("scroll", drawRows);
new ResizeObserver(drawRows).observe(byId("list"));
