// Shows source files as tabs, and scrolls to the marked line. A click on a line reports it.
export default async function ({ data, parentElement, setTriggerValue }) {
  const root = rootIfChanged(parentElement, "source", data);
  if (!root) return;
  if (root.firstChild) await afterGantt();
  const [markedFile, markedLine] = data.marked ?? [];
  show(markedFile in data.files ? markedFile : Object.keys(data.files)[0]);

  function show(shown) {
    const tabs = Object.keys(data.files).map((file) =>
      element("button", { "aria-pressed": file === shown, onclick: () => show(file) }, file));
    const listing = element("pre", { tabindex: 0, role: "region", "aria-label": data.label });
    listing.style.maxHeight = `${data.height}px`;
    for (const [number, html, note, startsPart] of data.files[shown]) {
      const marked = shown === markedFile && number === markedLine;
      const pick = () => getSelection().isCollapsed && setTriggerValue("picked", [shown, number]);
      const code = Object.assign(element("code"), { innerHTML: html }); // escaped on the server
      const margin = element("button", { onclick: (event) => (event.stopPropagation(), pick()), tabindex: note || data.pickable ? 0 : -1 }, number);
      const line = element("div", { class: marked ? "line marked" : "line", "data-number": number, onclick: pick }, margin, code);
      if (note) line.append(element("span", { class: "note" }, note));
      if (startsPart && listing.firstChild) listing.append(element("hr"));
      listing.append(line);
    }

    const position = [shown, data.files[shown][0]?.[0], data.files[shown].length].join();
    const before = root.position === position ? root.querySelector("pre").scrollTop : null;
    root.position = position;
    replaceKeepingFocus(root, element("div", { class: "tabs" }, ...tabs), listing);

    // Near the top, because the bottom of the listing is often below the screen.
    const target = listing.querySelector(".marked") ?? (before === null && listing.querySelector(`[data-number="${data.opening[shown]}"]`));
    listing.scrollTop = before ?? 0;
    if (!target) return;
    const { top, bottom } = target.getBoundingClientRect();
    const box = listing.getBoundingClientRect();
    if (before === null || top < box.top || bottom > Math.min(box.bottom, innerHeight)) {
      listing.scrollTop = target.offsetTop - (target.matches(".marked") ? 2 : 0.2) * target.offsetHeight;
    }
  }
}
