// The filters and the place in the report. They live in the address, so any state can be linked.

const DEFAULT_FILTERS = {
  search: "",
  severity: SEVERITIES.filter((severity) => index.severities.includes(severity)).join(" "),
  rule: "",
  side: "",
  module: "",
  show: "",
  group: "",
  new: index.compared ? "1" : "",
  accepted: "",
};
const DEFAULT_STATE = { api: "", finding: "", ...DEFAULT_FILTERS };
const EVERY_SEVERITY = { severity: SEVERITIES.join(" ") };
const NO_MODULE = "-";
const state = { ...DEFAULT_STATE };

function readAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  for (const key in state) state[key] = given.get(key) ?? DEFAULT_STATE[key];
}

function addressOf(changes) {
  const entries = Object.entries({ ...state, ...changes });
  return `#${new URLSearchParams(entries.filter(([key, value]) => value !== DEFAULT_STATE[key]))}`;
}

function isFiltered() {
  return Object.entries(DEFAULT_FILTERS).some(([key, value]) => state[key] !== value);
}

const moduleOf = (api) => api.module || NO_MODULE;

function hasStatus(api, show) {
  if (show === "consistent") return api.consistent;
  return !show || show === "all" || api.status === show;
}

/** The APIs that pass the filters, each with those of its findings that do. */
function select(filters) {
  const { rule, side, module, show, group } = filters;
  const words = filters.search.toLowerCase().split(/\s+/).filter(Boolean);
  const severities = filters.severity.split(" ");
  const standings = { new: true, known: !filters.new, accepted: filters.accepted };
  const hasWords = (item) => words.every((word) => item.text.includes(word));
  const passes = (finding) =>
    severities.includes(finding.severity) &&
    standings[finding.standing] &&
    (!rule || finding.rule === rule) &&
    (!group || finding.group === group) &&
    (!side || finding.side === side || finding.side === "both");
  // A search by name finds an API that has no findings too, unless findings are asked for.
  const wantsAll = (show || words.length) && !rule && !side && !group;
  const selected = [];
  for (const api of apis) {
    if ((module && moduleOf(api) !== module) || !hasStatus(api, show)) continue;
    const passing = api.findings.filter(passes);
    const matching = passing.filter(hasWords);
    const findings = !matching.length && hasWords(api) ? passing : matching;
    if (findings.length || (wantsAll && hasWords(api))) selected.push({ api, findings });
  }
  return words.length ? bestFirst(selected, words[0]) : selected;
}

function bestFirst(selected, word) {
  const rank = ({ api }) => {
    const name = api.name.toLowerCase();
    if (name === word) return 0;
    if (name.endsWith(`.${word}`)) return 1;
    return name.includes(word) ? 2 : 3;
  };
  return selected.sort((a, b) => rank(a) - rank(b));
}
