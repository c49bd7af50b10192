// A row for each on-chip buffer: its uses over time, and its holder and values at the cursor.
const PLAY_SECONDS = 25;

export default function ({ data, parentElement }) {
  const root = rootIfChanged(parentElement, "buffers", data);
  if (!root) return;
  root.player?.stop();

  const length = data.end - data.start;
  const share = (time) => `${(100 * (time - data.start)) / length}%`;
  const say = (name, values) => filledIn(data.phrases[name], values);
  const tint = (tile) => (tile < 0 ? "" : `background: ${data.colours[tile % data.colours.length]}; color: ${data.ink[tile % data.ink.length]}`);
  const rows = Object.entries(data.buffers).map(([name, uses]) => buildRow(name, uses));
  const edges = rows.flatMap(({ uses }) => uses.flatMap((use) => [use.start_us, use.end_us]));
  const stops = [...new Set(edges)].filter((time) => time > data.start && time < data.end).sort((a, b) => a - b);

  root.player = createPlayer({
    start: data.start, end: data.end, perSecond: length / PLAY_SECONDS, stops, phrases: data.phrases, screen: root,
    describe: (time) => `${time.toFixed(3)} µs`,
    draw,
  });
  root.replaceChildren(element("span"), root.player.bar, root.player.scrubber, ...rows.flatMap((row) => row.nodes));
  root.player.seek(stops[Math.floor(stops.length / 3)] ?? 0);

  function buildRow(name, uses) {
    const bars = uses.map((use) => element("i", {
      class: use.values ? "" : "read",
      style: `left: ${share(use.start_us)}; width: ${share(data.start + use.end_us - use.start_us)}; ${tint(use.tile)}`,
    }));
    const holder = element("span", { class: "holder" });
    const values = element("span", { class: "values" });
    return { uses, holder, values, nodes: [element("code", {}, name), element("div", { class: "strip" }, ...bars), holder, values] };
  }

  function draw(time) {
    root.style.setProperty("--cursor", share(time));
    for (const { uses, holder, values } of rows) {
      const written = uses.findLast((use) => use.values && use.end_us <= time);
      const [state, use] = stateAt(uses, time, written);
      const badge = element("b", { style: tint(use?.tile ?? -1) }, use?.tile >= 0 ? use.tile : "");
      holder.replaceChildren(badge, say(state, { ...use, pipe: data.pipes[use?.pipe] ?? use?.pipe }));
      values.textContent = written ? `[${written.first}] ${written.values.join(", ")} …` : "";
      values.classList.toggle("stale", state === "free" || state === "writing");
    }
  }
}

// What is happening to a buffer, and the use that says so.
function stateAt(uses, time, written) {
  const current = uses.findLast((use) => use.start_us <= time && time < use.end_us);
  if (current) return [current.values ? "writing" : "reading", current];
  if (!written) return ["empty"];
  const next = uses.find((use) => use.start_us > time);
  return next && !next.values ? ["holding", next] : ["free"];
}
