// What stands under the kitchen and keeps step with it: the timeline, and the kernel's loop.

const MOST_NUMBERED_BARS = 24;

function coloured(node, { colour, ink }) {
  Object.assign(node.style, { background: colour, color: ink });
  return node;
}

// The first kitchen's jobs, a row for each worker. A press or a drag on them calls `seek`.
function createTimeline({ data, say, paint }, scrubber, seek) {
  const span = Math.max(data.end, data.before ?? 0) - data.start;
  const percent = (time) => `${(100 * (time - data.start)) / span}%`;
  const stretch = (className, start, end, words = "") =>
    element("div", { class: className, style: `left: ${percent(start)}; width: ${percent(data.start + end - start)}` }, words);
  const lanes = Object.entries(data.kitchens[0]);

  const bars = lanes.map(([, jobs]) => element("div", { class: "lane" }, ...jobs.map((job) =>
    coloured(stretch("bar", job.start, job.end, jobs.length <= MOST_NUMBERED_BARS ? element("span", {}, job.tile) : ""), paint(job.tile)))));
  const cursor = element("div", { class: "cursor" });
  const drag = (event) => {
    const { left, width } = track.getBoundingClientRect();
    if (event.buttons === 1) seek(data.start + ((event.clientX - left) / width) * span);
  };
  const track = element("div", { class: "track", role: "img", "aria-label": say("timeline"), onpointerdown: drag, onpointermove: drag }, ...bars, cursor);
  const [launch, before] = [element("span"), element("span")];
  if (lanes[0][1][0].start > 0) track.append(stretch("launch", data.start, lanes[0][1][0].start, launch));
  if (data.before && data.before !== data.end) track.append(stretch("before", data.start, data.before, before));

  const names = lanes.map(() => element("div"));
  const [whose, busy] = [element("div", { class: "note" }), element("div", { class: "note" })];
  const shares = lanes.map(([pipe]) => element("div", {}, pipe in data.busy ? `${Math.round(100 * data.busy[pipe])}%` : ""));
  // Wider by a thumb, so that the middle of the thumb stays under the cursor.
  scrubber.style.width = `calc(${percent(data.end)} + 16px)`;
  const node = element("div", { class: "timeline" },
    element("div", { class: "names" }, ...names, whose), element("div", {}, track, scrubber), element("div", { class: "shares" }, ...shares, busy));

  function draw(time) {
    cursor.style.left = percent(time);
    lanes.forEach(([pipe], index) => write(names[index], say(pipe)));
    write(launch, say("launch"));
    write(before, say("before"));
    write(whose, data.kitchens.length > 1 ? say("first_kitchen") : "");
    write(busy, data.scene === "alone" ? "" : say("busy"));
  }
  return { node, draw };
}

// Each line that calls a stage shows who is carrying it out, and for which tile.
function createRoutine({ data, say, paint }) {
  const lines = data.routine.map(([code, pipe]) => ({ code, pipe, badge: element("span", { class: "badge" }) }));
  const node = element("div", { class: "routine" }, ...lines.map(({ code, badge }) => element("div", {}, element("code", {}, code), badge)));
  function draw(time) {
    for (const { pipe, badge } of lines.filter((line) => line.pipe)) {
      const job = jobAt(data.kitchens[0][pipe], time);
      write(badge, job ? say("at_work", { worker: say(pipe), tile: job.tile }) : say(pipe));
      coloured(badge, job ? paint(job.tile) : { colour: "", ink: "" });
    }
  }
  return { node, draw };
}
