// A tensor's planes, and a strip of memory for each layout. An element has a button in each.
export default function (component) {
  mountPicture(component, "layout", buildLayout);
}

function buildLayout(root, { title, plane: [rows, columns], elements, strips, pick }, report) {
  const details = detailsPanel();
  let seen = [];
  const button = (number) => pickable({ "data-name": number, style: elements[number].style },
    () => light(`${number}`), () => report(withLatest(seen, `${number}`)), elements[number].label);

  const planes = inGroups(elements.map((_, number) => button(number)), rows * columns)
    .map((buttons) => element("div", { class: "plane", style: `--columns: ${columns}` }, ...buttons));
  const lines = strips.flatMap(({ title, length, group }, strip) => {
    const slots = Array.from({ length }, (_, offset) => {
      const number = elements.findIndex(({ offsets }) => offsets[strip] === offset);
      return element("span", {}, number < 0 ? element("i", { class: "padding" }) : button(number), element("small", {}, offset));
    });
    const groups = inGroups(slots, group).map((each) => element("div", {}, ...each));
    // A long strip is drawn in two halves, so that its labels stay large.
    const across = length > 24 ? length / 2 : length;
    return [element("p", { class: "title" }, title), element("div", { class: "strip", style: `--across: ${across}` }, ...groups)];
  });
  root.classList.add("picture");
  root.replaceChildren(element("p", { class: "title" }, title), element("div", { class: "planes" }, ...planes), ...lines, details);

  function light(name) {
    for (const node of root.querySelectorAll("[data-name]")) node.setAttribute("aria-current", node.dataset.name === name);
    details.tell(name ? elements[name].about : [pick]);
  }

  return (names) => {
    seen = names;
    light(seen.at(-1));
  };
}
