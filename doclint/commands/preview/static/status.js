// Loads the page again after a new build, and says above it why there is none or what Sphinx said.
{
  const { edition, language } = document.currentScript.dataset;
  const WORDS = {
    failed: ["This page is out of date: the last build failed.", "本页已过时：最近一次构建失败。"],
    stopped: ["This page is out of date: the preview has stopped.", "本页已过时：预览已停止。"],
    sphinx: ["Sphinx reports:", "Sphinx 报告："],
    title: ["Out of date", "已过时"],
  };
  const banner = Object.assign(document.createElement("div"), { id: "doclint-status", role: "alert" });
  let shown = "";
  let title;

  const inLanguage = ([english, chinese]) => {
    const panel = document.querySelector("[data-dl-lang]");
    return (panel?.dataset.dlLang ?? language) === "zh" ? chinese : english;
  };

  const section = (kind, lines) => {
    const element = Object.assign(document.createElement("section"), { className: kind });
    element.append(
      Object.assign(document.createElement("b"), { textContent: inLanguage(WORDS[kind]) }),
      ...lines.map((line) => Object.assign(document.createElement("pre"), { textContent: line })),
    );
    return element;
  };

  const show = ({ stopped = false, failures = [], messages = [] }) => {
    const sections = [
      stopped && section("stopped", []),
      failures.length && section("failed", failures.map(inLanguage)),
      messages.length && section("sphinx", messages),
    ].filter(Boolean);
    const text = sections.map((each) => each.textContent).join();
    if (text === shown) return;
    shown = text;
    title ??= document.title;
    document.title = stopped || failures.length ? `⚠ ${inLanguage(WORDS.title)} · ${title}` : title;
    banner.replaceChildren(...sections);
    document.body.prepend(banner);
  };

  const poll = async () => {
    const answer = fetch(`/.status${location.pathname}`).then((response) => response.json());
    const status = await answer.catch(() => ({ stopped: true }));
    if (status.edition && status.edition !== edition) return location.reload();
    show(status);
    setTimeout(poll, status.stopped ? 5000 : 500);
  };
  document.addEventListener("DOMContentLoaded", poll);
}
