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

const texts = await unpack(byId("texts"));
const apis = index.apis.map(([id, name, module, status, rows], position) => {
  const [apiText, ...findingTexts] = texts[position];
  const findings = rows.map(([id, rule, severity, side, known], number) => {
    const text = `${name} ${rule} ${findingTexts[number]}`.toLowerCase();
    return { id, rule, severity, side, known, text };
  });
  const consistent = status === "paired" && findings.every((f) => f.severity === "info");
  const text = `${name} ${apiText}`.toLowerCase();
  return { id, name, module, status, position, findings, consistent, text };
});
const apiById = new Map(apis.map((api) => [api.id, api]));
const allFindings = apis.flatMap((api) => api.findings);

const packs = document.querySelectorAll("script.pack");
const unpacked = new Map();

async function viewOf(api) {
  const number = Math.floor(api.position / index.viewsPerPack);
  if (!unpacked.has(number)) unpacked.set(number, unpack(packs[number]));
  return (await unpacked.get(number))[api.position % index.viewsPerPack];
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
