// The overview: the figures of the whole run, and charts of the findings that pass the filters.

const STATUSES = ["paired", "no-page", "no-source", "opaque"];
const BARS_AT_FIRST = 15;
const unfoldedCharts = new Set();

function showOverview() {
  const count = (status) => apis.filter((api) => hasStatus(api, status)).length;
  byId("figures").replaceChildren(
    shareFigure("coverage", ...index.coverage),
    shareFigure("consistent", count("consistent"), count("paired")),
    findingsFigure(),
  );
  byId("statuses").replaceChildren(
    ...STATUSES.filter(count).map((status) => {
      const total = make("b", {}, count(status).toLocaleString("en"));
      return filterButton("show", status, `${say(`status-${status}`)} `, total);
    }),
  );
  drawChart("rule", (api, finding) => finding.rule);
  drawChart("module", moduleOf);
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

function findingsFigure() {
  const findings = listed.flatMap((item) => item.findings);
  const notes = [make("p", {}, ...severityBadges(countBySeverity(findings)))];
  const known = findings.filter((finding) => finding.known).length;
  if (index.mended || allFindings.some((finding) => finding.known)) {
    const values = { new: findings.length - known, known, mended: index.mended };
    notes.push(make("p", {}, say("baseline-note", values)));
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
  const groups = new Map();
  for (const { api, findings } of select({ ...state, [filter]: "" })) {
    for (const finding of findings) {
      const key = keyOf(api, finding);
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key).push(finding);
    }
  }
  const bars = [...groups].sort((a, b) => b[1].length - a[1].length);
  const inSight = ([key], rank) =>
    rank < BARS_AT_FIRST || key === state[filter] || unfoldedCharts.has(filter);
  const rows = bars.filter(inSight).map((bar) => chartBar(filter, ...bar, bars[0][1].length));
  if (rows.length < bars.length) {
    const onclick = () => unfoldedCharts.add(filter) && showOverview();
    const label = say("more", { count: bars.length });
    rows.push(make("button", { type: "button", className: "more", onclick }, label));
  }
  byId(`by-${filter}`).replaceChildren(...(rows.length ? rows : [say("no-findings")]));
}

function chartBar(filter, key, findings, longest) {
  const counts = countBySeverity(findings);
  const segments = SEVERITIES.filter((severity) => counts[severity]).map((severity) => {
    const segment = make("i", { className: `dl-${severity}` });
    segment.style.width = `${(100 * counts[severity]) / longest}%`;
    return segment;
  });
  const button = filterButton(
    filter,
    key,
    make("span", { className: "name" }, key === NO_MODULE ? say("no-module") : key),
    make("span", { className: "bar" }, ...segments),
    make("span", { className: "counts" }, ...severityBadges(counts)),
  );
  const summary = filter === "rule" && index.rules[key];
  return Object.assign(button, { title: summary ? inLanguage(summary) : key });
}
