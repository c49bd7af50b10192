// Lanes of elements under one scale: bytes and blocks above them, and element numbers below.
export default function ({ data, parentElement }) {
  const root = rootIfChanged(parentElement, "ruler", data);
  if (!root) return;
  const { blocks, blockBytes, perBlock, lanes, phrases } = data;
  root.classList.add("picture");
  root.style.cssText = `--blocks: ${blocks}; --cells: ${blocks * perBlock}; --height: ${data.height}px`;

  const edges = Array.from({ length: blocks + 1 }, (_, number) => number);
  const scale = (name, step) => element("div", { class: "scale" }, element("b", {}, phrases[name]),
    ...edges.map((edge) => element("span", { style: `left: ${(100 * edge) / blocks}%` }, edge * step)));
  const names = edges.slice(0, -1).map((number) => element("span", {}, filledIn(phrases.block, { number })));
  const states = new Set(lanes.flatMap((lane) => lane.cells.map(([, state]) => state)));
  root.replaceChildren(
    scale("bytes", blockBytes),
    element("div", { class: "sheet" }, element("div", { class: "names" }, ...names),
      ...lanes.flatMap((lane) => drawLane(lane, phrases))),
    scale("elements", perBlock),
    element("p", { class: "legend" }, ...[...states].map((state) => element("span", {}, element("i", { class: state }), phrases[state]))),
  );
}

function drawLane({ label, cells, values, mark }, phrases) {
  const counts = {};
  const nodes = cells.map(([index, state, colour]) => {
    if (state !== "idle") counts[state] = (counts[state] ?? 0) + 1;
    const classes = `${state} tint-${(colour + 1) % 4} ${index === mark ? "marked" : ""}`;
    const value = values[index] ? [element("span", {}, values[index])] : [];
    return element("i", { class: classes, style: `grid-column: ${index + 1}`, title: index }, ...value);
  });
  const summary = Object.entries(counts).map(([state, count]) => filledIn(phrases.count, { state: phrases[state], count })).join(" · ");
  return [
    element("p", { class: "label" }, element("span", {}, ...richText(label)), element("small", {}, summary)),
    element("div", { class: mark === null ? "lane" : "lane with-mark", "aria-hidden": true }, ...nodes),
  ];
}
