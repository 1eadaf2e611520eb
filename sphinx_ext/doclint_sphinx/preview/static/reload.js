// Load the page again when the server has a newer build than the one that the page came from.
{
  const [edition] = performance.getEntriesByType("navigation")[0].serverTiming;
  const poll = async () => {
    const answer = await fetch("/.edition").catch(() => null);
    if (answer && answer.headers.get("Server-Timing") !== edition.name) location.reload();
    else setTimeout(poll, answer ? 500 : 5000);
  };
  if (edition) poll();
}
