// A presenter's keys. A clicker sends Page Down and Page Up.
const BUTTONS = { ArrowRight: ["reveal", "next"], PageDown: ["reveal", "next"], ArrowLeft: ["back"], PageUp: ["back"] };

export default function ({ setTriggerValue }) {
  function onKey(event) {
    const [target] = event.composedPath();
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    if (target.matches("textarea, [contenteditable], input:not([type=radio], [type=range], [type=checkbox])")) return;
    // A slider keeps its arrow keys.
    if (event.key.startsWith("Arrow") && target.matches("[role=slider], [type=range]")) return;

    const button = BUTTONS[event.key]?.map((name) => document.querySelector(`.st-key-${name} button`)).find(Boolean);
    if (button) button.click();
    else if (event.key.toLowerCase() === "f") setTriggerValue("switch", true);
    else return; // on a page with no steps, the keys scroll and move between tabs as usual
    event.preventDefault();
    event.stopPropagation();
  }

  document.removeEventListener("keydown", document.presenterKeys, true);
  document.presenterKeys = onKey;
  document.addEventListener("keydown", onKey, true);
  return () => document.removeEventListener("keydown", onKey, true);
}
