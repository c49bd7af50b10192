// A × B = C with small numbers. Picking one lights up the numbers that it has to do with.
export default function (component) {
  mountPicture(component, "product", buildProduct);
}

// For a pick at (row, column) of one matrix: whether the number at (i, j) of each matrix lights up.
const RELATED = {
  a: (row, column, i, j) => ({ b: i === column, c: i === row }),
  b: (row, column, i, j) => ({ a: j === row, c: j === column }),
  c: (row, column, i, j) => ({ a: i === row, b: j === column }),
};

function buildProduct(root, { matrices, words }, report) {
  const details = detailsPanel();
  const cells = [];
  let seen = [];
  const [a, b, c] = Object.entries(matrices).map(([matrix, rows], number) => {
    const buttons = rows.flatMap((values, i) => values.map((value, j) => {
      const name = `${matrix}${i}${j}`;
      const node = pickable({ "data-name": name }, () => light(name), () => report(withLatest(seen, name)), value);
      cells.push({ name, matrix, i, j, node });
      return node;
    }));
    const label = `${matrix.toUpperCase()} · ${rows.length} × ${rows[0].length}`;
    return element("div", { class: `matrix tint-${number + 1}`, role: "group", "aria-label": label, style: `--columns: ${rows[0].length}` },
      element("b", {}, label), ...buttons);
  });
  root.classList.add("picture");
  root.replaceChildren(element("div", { class: "equation" }, a, element("span", {}, "×"), b, element("span", {}, "="), c), details);

  function light(name) {
    const { matrix, i: row, j: column } = cells.find((cell) => cell.name === name) ?? {};
    for (const cell of cells) {
      cell.node.classList.toggle("lit", Boolean(name && RELATED[matrix](row, column, cell.i, cell.j)[cell.matrix]));
      cell.node.setAttribute("aria-current", cell.name === name);
    }
    if (!name) return details.tell([words.pick]);
    if (matrix !== "c") return details.tell([words[matrix]]);
    const terms = matrices.a[row].map((value, at) => `${value} × ${matrices.b[at][column]}`);
    details.tell([words.c, `**${terms.join(" + ")} = ${matrices.c[row][column]}**`]);
  }

  return (names) => {
    seen = names;
    light(seen.at(-1));
  };
}
