// What the report holds: an index of APIs and findings, and their views in compressed packs.

const byId = (id) => document.getElementById(id);
const index = JSON.parse(byId("index").textContent);
const SEVERITIES = ["error", "warning", "info"];

function unpack(element) {
  const characters = atob(element.textContent);
  const bytes = new Uint8Array(characters.length).map((_, at) => characters.charCodeAt(at));
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

const contents = await unpack(byId("contents"));
const apis = contents.apis.map((api, position) => {
  api.position = position;
  api.text = `${api.name} ${api.words}`.toLowerCase();
  for (const finding of api.findings) {
    const { rule, where, message, model } = finding;
    finding.api = api;
    finding.text = [api.name, rule, where, ...message, model].join(" ").toLowerCase();
  }
  const isHarmless = ({ severity, standing }) => severity === "info" || standing === "accepted";
  api.consistent = api.status === "paired" && api.findings.every(isHarmless);
  return api;
});
const apiById = new Map(apis.map((api) => [api.id, api]));
const allFindings = apis.flatMap((api) => api.findings);

const packs = document.querySelectorAll("script.pack");
const unpacked = new Map();

/** An API's view. It is made once, so it stays folded as the reader left it. */
async function viewOf(api) {
  const number = Math.floor(api.position / index.viewsPerPack);
  if (!unpacked.has(number)) unpacked.set(number, unpack(packs[number]));
  const html = (await unpacked.get(number))[api.position % index.viewsPerPack];
  return (api.view ??= make("div", { innerHTML: html }).firstElementChild);
}

/** The one of an English and a Chinese text that the interface is set to. */
function inLanguage([english, chinese]) {
  return document.documentElement.dataset.dlLang === "zh" ? chinese : english;
}

function say(key, values = {}) {
  const fill = (_, name) => values[name].toLocaleString("en");
  return inLanguage(index.wording[key]).replace(/\{(\w+)\}/g, fill);
}

/** A new element. Children that are strings become text, never markup. */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const button = (label, onclick, more) => make("button", { type: "button", onclick, ...more }, label);
const tag = (text, kind = "") => make("span", { className: `dl-tag ${kind}` }, text);
const findingsOf = (selected) => selected.flatMap((item) => item.findings);

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

function countBySeverity(findings) {
  const counts = { error: 0, warning: 0, info: 0 };
  for (const finding of findings) counts[finding.severity] += 1;
  return counts;
}

function severityBadges(counts) {
  return SEVERITIES.filter((severity) => counts[severity]).map((severity) =>
    make(
      "span",
      { className: `badge dl-severity dl-${severity}`, title: say(severity) },
      `${index.symbols[severity]} ${counts[severity].toLocaleString("en")}`,
    ),
  );
}
