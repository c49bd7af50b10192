// Shared by the widgets. Text goes in through textContent, so it is never read as HTML.

// element("p", {class: "note"}, "Some text", child, ...)
function element(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

// Replaces the children. If the keyboard was on one of the buttons, it is on the one in its place.
function replaceKeepingFocus(parent, ...children) {
  const stops = () => [...parent.querySelectorAll("button, [tabindex]")];
  const place = stops().indexOf(parent.getRootNode().activeElement);
  parent.replaceChildren(...children);
  stops()[place]?.focus({ preventScroll: true });
}

// Writing the same words again would have a screen reader repeat them.
function write(node, words) {
  if (node.textContent !== words) node.textContent = words;
}

// Streamlit calls a widget again on every rerun, so its root is made only the first time.
function rootOf(parentElement, className) {
  return parentElement.querySelector(`.${className}`) ?? parentElement.appendChild(element("div", { class: className }));
}

// The root, or null if `data` is as it was.
function rootIfChanged(parentElement, className, data) {
  const root = rootOf(parentElement, className);
  const state = JSON.stringify(data);
  if (root.state === state) return null;
  root.state = state;
  return root;
}

// filledIn("Tile {tile}", {tile: 3})
function filledIn(phrase, values) {
  return phrase.replace(/\{(\w+)\}/g, (_, key) => values[key]);
}

function nextPaint() {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

// After a change the reader watches the Gantt chart, so the widgets around it let it be painted first.
async function afterGantt() {
  if (document.querySelector(".st-key-gantt")) await nextPaint().then(nextPaint);
}

// What a widget returns to Streamlit, which also calls it when a rerun overtakes a slow start.
function onRemoval(root, cleanUp) {
  return () => root.isConnected || cleanUp();
}
