// The overview: the figures of the whole run, and charts of the findings that pass the filters.

const STATUSES = ["paired", "no-page", "no-english", "no-source", "opaque", "unreadable"];

function showOverview() {
  const count = (status) => apis.filter((api) => hasStatus(api, status)).length;
  byId("figures").replaceChildren(
    index.partial ? checkedFigure() : shareFigure("coverage", ...index.coverage),
    shareFigure("consistent", count("consistent"), count("paired")),
    findingsFigure(),
  );
  byId("statuses").replaceChildren(
    ...STATUSES.filter(count).map((status) => {
      const total = make("b", {}, count(status).toLocaleString("en"));
      return filterButton("show", status, `${say(`status-${status}`)} `, total);
    }),
  );
  drawChart("rule", (finding) => finding.rule);
  drawChart("module", (finding) => moduleOf(finding.api));
  showDigest();
  showTicks();
}

function figure(key, value, ...notes) {
  const parts = [make("h2", {}, say(key)), make("strong", {}, value), ...notes];
  return make("section", { id: `${key}-figure` }, ...parts);
}

function shareFigure(key, part, whole) {
  // Rounded down, so that 100% means all.
  const share = whole ? `${Math.floor((1000 * part) / whole) / 10}%` : "–";
  const meter = make("progress", { max: whole || 1, value: part, ariaLabel: say(key) });
  return figure(key, share, meter, make("p", {}, say(`${key}-note`, { part, whole })));
}

/** The coverage of a part would be taken for that of the project. */
function checkedFigure() {
  const checked = apis.filter((api) => api.status !== "file").length;
  return figure("checked", checked.toLocaleString("en"), make("p", {}, say("checked-note")));
}

function findingsFigure() {
  const findings = findingsOf(listed);
  const notes = [make("p", {}, ...severityBadges(countBySeverity(findings)))];
  if (index.compared) {
    const standings = groupBy(findingsOf(select({ ...state, new: "" })), (it) => it.standing);
    const count = (standing) => standings.get(standing)?.length ?? 0;
    const values = { new: count("new"), known: count("known"), mended: contents.mended.length };
    notes.push(make("p", {}, say(index.partial ? "known-note-partial" : "known-note", values)));
  }
  return figure("findings", findings.length.toLocaleString("en"), ...notes);
}

/** Sets a filter, or lifts it if it is set. */
function filterButton(filter, value, ...children) {
  const pressed = state[filter] === value;
  const onclick = () => go({ [filter]: pressed ? "" : value });
  const properties = { type: "button", id: `${filter}:${value}`, value, onclick };
  return make("button", { ...properties, ariaPressed: pressed }, ...children);
}

/** A chart leaves its own filter aside, so that its other bars can still be chosen. */
function drawChart(filter, keyOf) {
  const groups = groupBy(findingsOf(select({ ...state, [filter]: "" })), keyOf);
  const bars = [...groups].sort((a, b) => b[1].length - a[1].length);
  const draw = (bar) => chartBar(filter, ...bar, bars[0][1].length);
  const rows = firstItems(filter, bars, draw, ([key]) => key === state[filter]);
  byId(`by-${filter}`).replaceChildren(...(rows.length ? rows : [say("no-findings")]));
}

function chartBar(filter, key, findings, longest) {
  const counts = countBySeverity(findings);
  const segments = SEVERITIES.filter((severity) => counts[severity]).map((severity) => {
    const segment = make("i", { className: `dl-${severity}` });
    segment.style.width = `${(100 * counts[severity]) / longest}%`;
    return segment;
  });
  const bar = filterButton(
    filter,
    key,
    make("span", { className: "name" }, key === NO_MODULE ? say("no-module") : key),
    make("span", { className: "bar" }, ...segments),
    make("span", { className: "counts" }, ...severityBadges(counts)),
  );
  const summary = filter === "rule" && index.rules[key];
  return Object.assign(bar, { title: summary ? inLanguage(summary) : key });
}
