// Shared by the pictures whose words come from a lesson's cards.

// Text with `code` and **bold** in it, as nodes.
function richText(text) {
  return text.split(/(`.+?`|\*\*.+?\*\*)/).map((piece) => {
    if (piece.startsWith("`")) return element("code", {}, piece.slice(1, -1));
    return piece.startsWith("**") ? element("strong", {}, piece.slice(2, -2)) : piece;
  });
}

// A panel that is read out when it changes.
function detailsPanel() {
  const panel = element("div", { class: "details", "aria-live": "polite" });
  panel.tell = (paragraphs) => panel.replaceChildren(...paragraphs.map((each) => element("p", {}, ...richText(each))));
  return panel;
}

// A button that only tells of itself when it is tabbed to, and is picked when it is pressed.
function pickable(attributes, preview, pick, ...children) {
  const onfocus = (event) => event.target.matches(":focus-visible") && preview();
  return element("button", { ...attributes, type: "button", onfocus, onclick: pick }, ...children);
}

function inGroups(items, size) {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, number) => items.slice(number * size, (number + 1) * size));
}

function withLatest(seen, name) {
  return [...seen.filter((each) => each !== name), name];
}

// Builds a picture only when it changes, so that a rerun does not take the keyboard's place in it.
// `build(root, picture, report)` gives the function that shows a list of picks.
function mountPicture({ data, parentElement, setTriggerValue }, className, build) {
  const fresh = rootIfChanged(parentElement, className, data.picture);
  const root = rootOf(parentElement, className);
  root.report = (seen) => setTriggerValue("seen", seen.join("."));
  if (fresh) {
    root.showSeen = build(root, data.picture, (seen) => {
      root.reported.push(seen.join());
      root.showSeen(seen);
      root.report(seen);
    });
    root.reported = [];
  }
  // The server's echo of a click may come after the next click, and must not undo it.
  const seen = data.seen.join();
  const echoed = root.reported.indexOf(seen);
  if (echoed >= 0) root.reported.splice(0, echoed + 1); // the clicks before it will get no echo
  else if (fresh || seen !== root.received) {
    root.reported = [];
    root.showSeen(data.seen);
  }
  root.received = seen;
}
