// Rows of equal squares. The last square of a row is filled only as far as its count goes.
export default function ({ data, parentElement }) {
  const root = rootIfChanged(parentElement, "squares", data);
  if (!root) return;
  root.classList.add("picture");
  root.replaceChildren(element("p", { class: "title" }, data.title), ...data.rows.flatMap(([label, count]) => {
    const squares = Array.from({ length: Math.ceil(count) }, (_, number) =>
      element("i", { style: `--full: ${Math.min(count - number, 1) * 100}%; --number: ${number}` }));
    const groups = inGroups(squares, data.group).map((group) => element("span", {}, ...group));
    const heap = element("div", { class: data.group > 1 ? "heap grouped" : "heap", "aria-hidden": true }, ...groups);
    return [element("p", { class: "label" }, ...richText(label)), heap];
  }));
}
