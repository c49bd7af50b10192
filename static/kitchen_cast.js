// The people and things of the kitchen. Each stands on its own origin, and people face right.

const shape = (className, d) => svg("path", { class: className, d });
const box = (className, x, y, width, height, rx = 0) => svg("rect", { class: className, x, y, width, height, rx });
const blob = (className, cx, cy, rx, ry = rx) => svg("ellipse", { class: className, cx, cy, rx, ry });
const label = (className, x, y, words) => svg("text", { class: className, x, y }, words);
const moved = (transform, ...parts) => svg("g", { transform }, ...parts);
const at = (x, y, ...parts) => moved(`translate(${x} ${y})`, ...parts);
const several = (count, make) => Array.from({ length: count }, (_, index) => make(index));

// How far `value` has got from `start` to `end`: 0 before, 1 after.
const progress = (value, start, end) => Math.min(Math.max((value - start) / (end - start), 0), 1);
const mix = (from, to, share) => from + (to - from) * share;
const jobAt = (jobs, time) => jobs.find((job) => job.start <= time && time < job.end);

// `mood` is "working", "waiting" or "happy".
function head(mood) {
  const eyes = {
    working: [blob("dark", 1, -83, 2.4, 3), blob("dark", 12, -83, 2.4, 3)],
    waiting: [shape("line", "M-3-82h7M9-82h7")],
    happy: [shape("line", "M-3-81q3.5-5 7 0M9-81q3.5-5 7 0")],
  };
  const mouth = mood === "waiting" ? "M3-72h7" : "M1-74q5.5 6 11 0";
  return [blob("skin", 0, -81, 19), blob("cheek", -7, -75, 4, 3), ...eyes[mood], shape("line", mouth)];
}

// `stride` swings between -1 and 1.
const legs = (stride) => shape("legs", `M-6-28L${-6 + 15 * stride}-4h6M6-28L${6 - 15 * stride}-4h6`);
const torso = (className) => shape(className, "M-19-26v-20q0-17 19-17t19 17v20z");
const arm = (d) => svg("g", {}, shape("arm-edge", d), shape("arm", d));
const bowTie = () => shape("bow", "M2-58l-10-5v10l20-10v10z");
const toque = () => shape("white", "M-15-93v-13c-16-3-11-24 3-20c4-12 20-12 24 0c14-4 19 17 3 20v13q-15-4-30 0z");

function runner({ mood, stride = 0, carrying = false }) {
  return [
    legs(stride), torso("white"), shape("apron", "M-19-26v-16h38v16z"), ...head(mood),
    shape("cap", "M-19-87a19 17 0 0 1 37-3l13 4z"),
    arm(carrying ? "M-2-52l10 10h16" : `M-4-52l${-12 * stride} 18`),
  ];
}

function chef({ mood, stride = 0 }) {
  return [legs(stride), torso("white"), blob("dark", 9, -46, 1.6), blob("dark", 9, -36, 1.6), ...head(mood), toque()];
}

function headWaiter({ mood, wave }) {
  return [
    legs(0), torso("suit"), shape("white", "M-6-62l8 26l8-26z"), ...head(mood),
    shape("dark", "M-19-82a19 19 0 0 1 35-11q-18 5-27-1z"), bowTie(),
    arm(`M12-50l14 ${4 - 12 * wave}`), moved(`translate(31 ${-53 - 12 * wave}) rotate(12)`, box("white", -8, -11, 16, 21, 2)),
  ];
}

const knife = () => [box("handle", -4, -7, 30, 12, 5), shape("steel", "M-4-8h-84q10 30 48 30h36z")];

function potato(x, y, size = 1) {
  return moved(`translate(${x} ${y}) scale(${size}) rotate(${((x * 7) % 40) - 10})`,
    blob("potato", 0, 0, 14, 10.5), shape("specks", "M-6-2h.1M3 3h.1M5-4h.1"));
}

function chips(x, y, size = 1) {
  return moved(`translate(${x} ${y}) scale(${size})`,
    ...[-1, 1, 0].map((side) => moved(`rotate(${side * 17} 0 22)`, box("chip", -4, -14, 8, 25, 1.5))));
}

// The first `count` of a pyramid of ten.
function heap(thing, count) {
  const spots = [4, 3, 2, 1].flatMap((width, row) => several(width, (n) => [(n - (width - 1) / 2) * 31, -13 - row * 20]));
  return spots.slice(0, count).map(([x, y]) => thing(x, y, 1.1)).reverse();
}

const basketHeight = (width) => Math.min(Math.max(width * 0.6, 34), 62);
function basketOutline(width) {
  const [half, height] = [width / 2, basketHeight(width)];
  return `M${-half} ${-height}h${width}l-6 ${height - 7}q-1 7-8 7H${14 - half}q-7 0-8-7z`;
}

// `paint` is a tile's { tile, colour, ink }. The basket is filled with `thing`, up to `level`.
function basket(paint, width, thing, level = 1) {
  const [half, height] = [width / 2, basketHeight(width)];
  const across = Math.max(Math.round(width / 25), 1);
  const load = several(Math.ceil(across * level), (n) => thing(((n + 0.5) / across - 0.5) * (width - 8), -height - 7 - (n % 2) * 4));
  const body = fill(shape("edge", basketOutline(width)), { fill: paint.colour }, []);
  const rim = fill(box("edge", -half - 2, -height - 3, width + 4, 8, 4), { fill: paint.colour }, []);
  const weave = shape("weave", several(2, (n) => `M${7 - half} ${(-height * (n + 1)) / 3.3}H${half - 7}`).join(""));
  const number = fill(label("number", 0, -height * 0.2, paint.tile), { fill: paint.ink, stroke: paint.colour, "font-size": height * 0.76 }, []);
  return [...load, body, weave, rim, number];
}

function ticket(paint) {
  const paper = fill(shape("edge", "M-10 0h20v25l-5-3l-5 3l-5-3l-5 3z"), { fill: paint.colour }, []);
  return [paper, fill(label("number", 0, 18, paint.tile), { fill: paint.ink, "font-size": 19 }, [])];
}

function bubble(x, y, words) {
  return at(x, y, shape("bubble", "M-42-40h84q10 0 10 10v12q0 10-10 10H7l-7 8l-7-8h-35q-10 0-10-10v-12q0-10 10-10z"), label("speech", 0, -17, words));
}

const SHELF = { x: 85, MTE2: 165, MTE3: 318 }; // whole potatoes above, chopped ones below

// `taken` and `returned` are shares of all the potatoes.
function coldStore(name, potatoes, taken, returned) {
  const shelf = (y, thing, share) => at(SHELF.x, y,
    ...heap(thing, Math.ceil(10 * share - 1e-9)), box("shelf", -68, 0, 136, 6, 3),
    label("count", 0, 29, Math.round(potatoes * share).toLocaleString("en")));
  const flake = several(3, (n) => moved(`rotate(${60 * n})`, shape("frost", "M0-12v24M-4-11l4 4l4-4M-4 11l4-4l4 4")));
  return [
    box("store", 10, 42, 150, 313, 14), shape("ice", `M22 43${"l7 16l7-16l5 9l6-9".repeat(5)}z`), at(33, 80, ...flake),
    shelf(SHELF.MTE2, potato, 1 - taken), shelf(SHELF.MTE3, chips, returned), label("name left", 10, 30, name),
  ];
}
