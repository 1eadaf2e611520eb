// The lists of the overview: findings, with those that repeat as one; what was mended or accepted.

const ITEMS_AT_FIRST = 15;
const MESSAGE_MARKUP = /``(.+?)``|`([^`]+)`/;
const CHANGED_WORDS = /``(.+?)``|`([^`]+)`|\[-(.+?)-\]|\{\+(.+?)\+\}/;
/** The lists that are shown whole, and the groups that are open. */
const unfolded = new Set();

/** The first items of a list and a button for the rest. `isWanted` items are shown in any case. */
function firstItems(name, items, draw, isWanted = () => false) {
  const inSight = (item, rank) => rank < ITEMS_AT_FIRST || unfolded.has(name) || isWanted(item);
  const rows = items.filter(inSight).map(draw);
  if (rows.length === items.length) return rows;
  const unfold = () => unfolded.add(name) && showOverview();
  return [...rows, button(say("more", { count: items.length }), unfold, { className: "more" })];
}

function showDigest() {
  const findings = findingsOf(listed);
  const groups = [...groupBy(findings, (finding) => finding.group || finding).values()];
  const rank = ([{ standing }]) => Number(standing !== "new");
  const gravity = ([{ severity }]) => SEVERITIES.indexOf(severity);
  groups.sort((a, b) => rank(a) - rank(b) || b.length - a.length || gravity(a) - gravity(b));
  const rows = findings.length ? firstItems("findings", groups, groupRow) : whyNoFindings();
  fillSection("digest", say(state.new ? "new-findings" : "findings"), findings.length, rows);
  const known = findingsOf(select({ ...state, new: "" })).length - findings.length;
  if (known) {
    const label = say("show-known", { count: known });
    byId("digest").append(button(label, () => filterBy({ new: "" }), { id: "show-known" }));
  }
  const lists = { mended: mendedRow, suppressed: suppressedRow, accepted: acceptedRow };
  for (const [name, draw] of Object.entries(lists)) {
    const items = contents[name];
    fillSection(`${name}-list`, say(name), items.length, firstItems(name, items, draw));
    byId(`${name}-list`).hidden = !items.length;
  }
}

function fillSection(id, title, count, rows) {
  byId(id).replaceChildren(make("h2", {}, `${title} · ${count.toLocaleString("en")}`), ...rows);
}

/** That nothing passes the filters, and whether something of a hidden severity would. */
function whyNoFindings() {
  const isClean = !isFiltered() && !index.failed;
  const verdict = isClean ? `✓ ${say(state.new ? "no-new-findings" : "no-findings")}` : say("nothing");
  const count = findingsOf(select({ ...state, ...EVERY_SEVERITY })).length;
  const label = say("hidden-severities", { count });
  const hint = button(label, () => filterBy(EVERY_SEVERITY), { className: "hidden-severities" });
  return [make("p", { className: isClean ? "clean" : "" }, verdict), ...(count ? [hint] : [])];
}

function groupRow(findings) {
  const [first] = findings;
  if (findings.length === 1) return findingRow(first, findingLink(first));
  const count = new Set(findings.map((finding) => finding.api)).size;
  const summary = make("summary", {}, findingRow(first, make("b", {}, say("on-apis", { count }))));
  const open = unfolded.has(first.group) || state.group === first.group;
  const group = make("details", { className: "group", open }, summary);
  group.ontoggle = () => unfolded[group.open ? "add" : "delete"](first.group);
  const accept = first.standing !== "accepted" && contents.acceptGroups[first.group];
  if (accept) group.append(tickBox(accept, say("tick-group")));
  group.append(make("p", { className: "members" }, ...findings.map(groupMember)));
  return group;
}

function groupMember(finding) {
  return make("span", {}, finding.accept ? tickBox(finding.accept) : "", findingLink(finding));
}

function findingRow({ rule, severity, standing, message, model, stale }, place) {
  const symbol = { className: `dl-severity dl-${severity}`, title: say(severity) };
  const head = [make("span", symbol, index.symbols[severity]), place, make("small", {}, rule)];
  if (standing !== "new" || (index.compared && !state.new)) head.push(standingTag(standing));
  if (model) head.push(tag(`${say("by-model")} ${model}`, "dl-model"));
  return digestRow(head, markedUp(inLanguage(message), stale ? CHANGED_WORDS : MESSAGE_MARKUP));
}

const mendedRow = (fault) => faultRow(fault, checkMark());
const suppressedRow = (fault) => faultRow(fault, standingTag("suppressed"));

function faultRow({ api, where, rule, message }, mark) {
  const head = [mark, placeLink(api, where), make("small", {}, rule)];
  return digestRow(head, markedUp(inLanguage(message), MESSAGE_MARKUP));
}

function acceptedRow({ api, where, ended }) {
  const link = placeLink(api, where, { accepted: "1" });
  const note = make("small", {}, say("ended", { count: ended }));
  return digestRow([checkMark(), link, note], []);
}

function digestRow(head, message) {
  const parts = [make("span", { className: "head" }, ...head), make("span", {}, ...message)];
  return make("span", { className: "row" }, ...parts);
}

const checkMark = () => make("span", { className: "clean" }, "✓");
const standingTag = (standing) => tag(say(standing), `dl-${standing}`);
const placeName = (name, where) => (where === "page" ? name : `${name} (${where})`);

function findingLink({ api, id, where }) {
  return make("a", { href: addressOf({ api: api.id, finding: id }) }, placeName(api.name, where));
}

function placeLink(name, where, filters) {
  if (!apiById.has(name)) return make("b", {}, placeName(name, where));
  return make("a", { href: addressOf({ api: name, finding: "", ...filters }) }, placeName(name, where));
}

/** Splitting puts the pattern's groups between the plain parts; each group has its element. */
function markedUp(message, pattern) {
  const tags = pattern === CHANGED_WORDS ? ["", "code", "code", "del", "ins"] : ["", "code", "code"];
  return message.split(pattern).flatMap((part, number) => {
    const name = tags[number % tags.length];
    return part ? [name ? make(name, {}, part) : part] : [];
  });
}
