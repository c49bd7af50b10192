// Plays a matrix product on its blocks, above the lanes of the core. The server hears nothing.

function playBlocks(root, data, blocks, say) {
  const events = blocks.filter((block) => block.isSum).flatMap(({ products, copies }, tile) => [
    ...products.map((span, step) => ({ span, words: say("multiplying", { tile, step: step + 1, steps: products.length }) })),
    { span: copies[0], words: say("storing", { tile }) },
  ]);
  const narration = element("p", { class: "narration", role: "status" });
  const cursor = element("div", { class: "cursor" });

  function draw(time, playing) {
    for (const block of blocks) (block.isSum ? drawSum : drawInput)(block, time);
    const words = time >= data.end ? say("done") : (events.findLast(({ span }) => span[0] <= time)?.words ?? say("opening"));
    narration.ariaLive = playing ? "off" : "polite";
    write(narration, words);
    cursor.style.left = `${(100 * (time - data.start)) / (data.end - data.start)}%`;
  }

  const stops = events.map(({ span: [start, end] }) => (start + end) / 2);
  const player = (root.player = createPlayer({
    start: data.start, end: data.end, perSecond: (data.end - data.start) / data.seconds, stops, draw, phrases: data.phrases, screen: root,
    describe: (time) => say("clock", { now: time.toFixed(2), total: data.end.toFixed(2) }),
  }));
  root.prepend(narration);
  root.append(drawLanes(data, cursor, player.scrubber), player.bar);
  player.seek(stops[0]);
  if (!prefersStillness()) player.play();
}

const isDuring = (spans, time) => spans.some(([start, end]) => start <= time && time < end);
const begun = (spans, time) => spans.filter(([start]) => start <= time).length;

// A block of A or B is on the core from each fetch to the end of the product that it is for.
function drawInput({ copies, products, node }, time) {
  const stays = copies.map(([start], index) => [start, products[index][1]]);
  node.dataset.state = isDuring(products, time) ? "working" : isDuring(stays, time) ? "held" : "";
  label(node, begun(copies, time) ? `×${begun(copies, time)}` : "");
}

function drawSum({ copies, products, node }, time) {
  const steps = begun(products, time);
  const isOut = time >= copies[0][1];
  node.dataset.state = isOut ? "done" : isDuring(products, time) ? "working" : steps ? "held" : "";
  label(node, isOut ? "✓" : steps ? `${steps}/${products.length}` : "");
}

// A bar has the colour of the matrix that it works on.
function drawLanes({ lanes, matrices, start, end }, cursor, scrubber) {
  const percent = (time) => `${(100 * time) / (end - start)}%`;
  const tint = (matrix) => `tint-${matrices.findIndex(({ name }) => name === matrix) + 1}`;
  const rows = lanes.map(([, jobs]) => element("div", { class: "lane" }, ...jobs.map(([from, to, matrix]) =>
    element("i", { class: tint(matrix), style: `left: ${percent(from - start)}; width: ${percent(to - from)}` }))));
  return element("div", { class: "lanes" },
    element("div", { class: "names" }, ...lanes.map(([name]) => element("div", {}, name))),
    element("div", {}, element("div", { class: "track", "aria-hidden": true }, ...rows, cursor), scrubber));
}
