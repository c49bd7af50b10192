// A Plotly chart that stays on the page, and is redrawn when its figure, theme or size changes.

const CONFIG = { displayModeBar: false, doubleClick: false };
const LINE = "rgba(138,144,156,0.22)";
const NARROW = 480; // pixels: below this, `layout.meta.narrow` amends the parts of a layout that it names

export default async function ({ data, parentElement, setTriggerValue }) {
  const plot = rootOf(parentElement, "chart");
  fill(plot, { role: "figure", "aria-label": data.description }, []);
  plot.style.height = `${data.height}px`;
  plot.latest = { data, setTriggerValue };
  plot.ariaBusy = data.figure !== plot.drawn?.figure;
  if (!window.Plotly) await import(new URL(data.script, document.baseURI).href);
  if (!plot.closest(".st-key-gantt")) await afterGantt();
  draw(plot);
  plot.watcher ??= new ResizeObserver(() => nextPaint().then(() => draw(plot)));
  plot.watcher.observe(plot);
  return onRemoval(plot, () => {
    plot.watcher.disconnect();
    Plotly.purge(plot);
  });
}

function draw(plot) {
  const style = getComputedStyle(plot);
  const [color, background, family] = ["text-color", "background-color", "font"].map((name) => style.getPropertyValue(`--st-${name}`));
  const wanted = { figure: plot.latest.data.figure, width: plot.clientWidth, height: plot.clientHeight, color, background };
  plot.ariaBusy = false;
  if (!wanted.width || Object.keys(wanted).every((name) => wanted[name] === plot.drawn?.[name])) return;

  const { data, layout } = JSON.parse(wanted.figure);
  if (wanted.width < NARROW) for (const [part, changes] of Object.entries(layout.meta?.narrow ?? {})) Object.assign(layout[part], changes);
  Plotly.react(plot, data, { ...layout, width: wanted.width, height: wanted.height, template: template({ color, family }, background) }, CONFIG);
  if (!plot.drawn) plot.on("plotly_click", ({ points }) => report(plot.latest, points[0].customdata));
  plot.drawn = wanted;
}

function report({ data, setTriggerValue }, about) {
  if (data.clickable && about) setTriggerValue("clicked", about);
}

function template(font, background) {
  const axis = { gridcolor: LINE, zerolinecolor: LINE, ticks: "", title: { standoff: 16 } };
  return {
    layout: {
      font,
      paper_bgcolor: background,
      plot_bgcolor: background,
      margin: { pad: 8 },
      xaxis: { ...axis, showgrid: false },
      yaxis: axis,
      legend: { valign: "top" },
      shapedefaults: { line: { color: font.color } },
      hoverlabel: { bgcolor: background, bordercolor: LINE, font },
    },
  };
}
