// A row for each core, or for each run of cores that are alike. Widths are in 32-byte blocks.
const MOST_TICKS = 64; // blocks in a row, beyond which they are too thin to mark

export default function ({ data, parentElement }) {
  const root = rootIfChanged(parentElement, "tile-map", data);
  if (!root) return;
  const total = (pieces) => pieces.reduce((sum, [, width]) => sum + width, 0);
  const widest = Math.max(...data.rows.map((row) => total(row.pieces)));
  const piece = ([kind, width, label]) =>
    element("span", { class: kind, style: `width: ${(100 * width) / widest}%; --blocks: ${width}` }, label);

  const rows = data.rows.flatMap((row) => [
    element("p", {}, element("b", {}, row.name), element("small", {}, row.start)),
    element("div", { class: widest <= MOST_TICKS ? "share ticked" : "share" }, ...row.pieces.map(piece)),
    element("p", {}, row.blocks, element("small", { class: "role" }, row.role)),
  ]);
  root.classList.add("picture");
  root.replaceChildren(
    element("p", { class: "title" }, data.title),
    element("div", { class: "rows" }, ...rows),
    element("p", { class: "legend" }, ...data.legend.map(([kind, words]) => element("span", {}, element("i", { class: kind }), words))),
  );
}
