// Exports progress and drafts to one file, and imports them. An import only ever adds.
const FILE = { app: "ascend-c-lab", format: 1 };
const KINDS = ["done", "at", "solved", "draft"];
const MOST_BYTES = 20e6;

export default function ({ data: phrases, parentElement, setStateValue }) {
  const root = rootIfChanged(parentElement, "transfer", phrases);
  if (!root) return;
  const status = element("span", { role: "status" });
  const picker = element("input", { type: "file", accept: ".json", hidden: "", onchange: importFile });
  root.replaceChildren(status, picker,
    element("button", { onclick: exportFile }, phrases.export),
    element("button", { onclick: () => picker.click() }, phrases.import));

  function exportFile() {
    const content = JSON.stringify({ ...FILE, entries: storedEntries(...KINDS) }, null, 1);
    const href = URL.createObjectURL(new Blob([content], { type: "application/json" }));
    element("a", { href, download: "ascend-c-lab-progress.json" }).click();
  }

  async function importFile() {
    const [file] = picker.files;
    const saved = file.size < MOST_BYTES ? parsed(await file.text()) : undefined;
    picker.value = "";
    const outcome = saved?.app === FILE.app && saved.format > FILE.format ? "newer"
      : !isWhole(saved) ? "damaged" : addAll(saved.entries) ? "imported" : "full";
    status.textContent = phrases[outcome];
    if (outcome === "imported") setStateValue("imported", Date.now());
  }
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

const isText = (value) => typeof value === "string";
const isTableOfText = (value) => value?.constructor === Object && Object.values(value).every(isText);

function isWhole(saved) {
  if (saved?.app !== FILE.app || saved.format !== FILE.format || !isTableOfText(saved.entries)) return false;
  return Object.entries(saved.entries).every(([name, value]) => name.startsWith("draft/")
    ? isText(parsed(value)?.title) && isTableOfText(parsed(value).files)
    : KINDS.includes(name.split("/")[0]));
}

// All or nothing. A draft that is replaced is kept under a new name, in the playground's list.
function addAll(entries) {
  const before = storedEntries(...KINDS);
  const replaced = Object.keys(entries).filter((name) => name.startsWith("draft/") && name in before && before[name] !== entries[name]);
  const wanted = { ...Object.fromEntries(replaced.map((name, n) => [`draft/replaced/${Date.now()}-${n}`, before[name]])), ...entries };
  if (storeEntries(wanted)) return true;
  withStorage((storage) => Object.keys(wanted).forEach((name) => storage.removeItem(PREFIX + name)));
  storeEntries(before);
  return false;
}
