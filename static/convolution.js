// Titled maps at one scale. Each is a grid with rectangles on it.
export default function ({ data, parentElement }) {
  const root = rootIfChanged(parentElement, "convolution", data);
  if (!root) return;
  const across = data.maps.reduce((sum, [, , columns]) => sum + columns, 0);
  const widest = Math.max(...data.maps.map(([, , columns]) => columns));
  const down = Math.max(...data.maps.map(([, rows]) => rows));

  const figures = data.maps.map(([title, rows, columns, areas]) => {
    const nodes = areas.map(([top, left, height, width, look, label]) =>
      element("i", { class: look, style: `grid-area: ${top + 1} / ${left + 1} / span ${height} / span ${width}` }, label));
    return element("figure", { style: `--rows: ${rows}; --columns: ${columns}` },
      element("figcaption", {}, title), element("div", { role: "img", "aria-label": title }, ...nodes));
  });
  root.classList.add("picture");
  const style = `--across: ${across}; --widest: ${widest}; --down: ${down}; --height: ${data.height}px`;
  root.replaceChildren(element("div", { class: "maps", style }, ...figures));
}
