// Plays simulated runs side by side, in the browser. It reports once, when the pace-setter is home.
export default function ({ data, parentElement, setTriggerValue }) {
  const root = rootIfChanged(parentElement, "race", data);
  if (!root) return;
  clearInterval(root.timer);

  const lanes = data.runners.map((runner, number) => {
    const squares = runner.pieces.map(() => element("i"));
    const result = element("p", { class: "result", role: "status" });
    const name = element("p", {}, element("b", {}, ...richText(runner.label)), " ", ...richText(runner.notes.join(" ")));
    const node = element("div", { class: `lane tint-${number + 1}` },
      element("header", {}, name, result), element("div", { class: "track", "aria-hidden": true }, ...squares));
    return { runner, squares, result, node };
  });
  const button = element("button", { class: "action", onclick: start }, data.start);
  root.classList.add("picture");
  root.replaceChildren(element("div", { class: "controls" }, button, element("p", {}, data.note)), ...lanes.map((lane) => lane.node));

  function start() {
    clearInterval(root.timer);
    button.textContent = data.again;
    const started = performance.now();
    const last = Math.max(...data.runners.map((runner) => runner.seconds));
    let reported = false;
    root.timer = setInterval(() => {
      const seconds = (performance.now() - started) / 1000;
      if (!root.isConnected) return clearInterval(root.timer);
      for (const lane of lanes) showLane(lane, seconds);
      if (seconds >= data.pace && !reported) {
        reported = true;
        setTriggerValue("raced", true);
      }
      if (seconds >= last) clearInterval(root.timer);
    }, 30);
  }

  function showLane({ runner, squares, result }, seconds) {
    squares.forEach((square, number) => square.classList.toggle("done", runner.pieces[number] <= seconds));
    write(result, seconds >= runner.seconds ? runner.result : seconds >= data.pace ? runner.waiting : "");
  }
}
