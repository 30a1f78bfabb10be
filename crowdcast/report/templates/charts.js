// Charts hold only numbers and our own words. A job's are drawn when it is opened.
const data = JSON.parse(document.getElementById("chart-data").textContent);
const HOUR = 3600000;
const INK = "#5a6675", BLUE = "#2563b0", BAND = "rgba(37, 99, 176, 0.2)", RED = "#b3261e";
const wallClock = (ms) => new Date(ms).toISOString().slice(0, 16);

function draw(element, traces, layout = {}) {
  Plotly.newPlot(element, traces, {
    margin: { l: 44, r: 8, t: 8, b: 28 },
    font: { family: "system-ui, sans-serif", size: 12, color: INK },
    legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom" },
    dragmode: false,
    ...layout,
    xaxis: { automargin: true, showgrid: false, ...layout.xaxis },
    yaxis: { automargin: true, rangemode: "tozero", ...layout.yaxis },
  }, { displayModeBar: false, responsive: true });
}

const line = (name, x, y, style) => ({ name, x, y, mode: "lines", line: { width: 1.5, ...style } });
const area = (name, x, y) => ({ ...line(name, x, y, { width: 0 }), fill: "toself", fillcolor: BAND, hoverinfo: "skip" });

function forecastFan(job) {
  const hours = (start, values) => values.map((_, hour) => wallClock(start + hour * HOUR));
  const traces = [line("done", hours(job.start, job.tasks ?? []), job.tasks ?? [], { color: INK })];
  if (job.fan) {
    const x = hours(job.cutoff, job.fan);
    const [mean, low, high] = [0, 1, 2].map((part) => job.fan.map((step) => step[part]));
    if (low[0] !== null) traces.push(area("range", [...x, ...[...x].reverse()], [...high, ...low.reverse()]));
    traces.push(line("forecast", x, mean, { color: BLUE, width: 2 }));
  }
  return traces;
}

function burnUp(job) {
  const points = job.launched ? [[job.launched, 0], ...(job.burn_up ?? []), [job.now, job.done]] : [];
  const traces = [line("done", points.map(([ms]) => wallClock(ms)), points.map(([, done]) => done), { color: INK, width: 2 })];
  if (job.finish_p50) {
    const [now, early, likely, late] = [job.now, job.finish_p10, job.finish_p50, job.finish_p90].map(wallClock);
    if (job.finish_p90) traces.push(area("range", [now, early, late, now], [job.done, job.target, job.target, job.done]));
    traces.push(line("finish", [now, likely], [job.done, job.target], { color: BLUE, width: 2 }));
  }
  if (job.deadline) {
    const due = wallClock(job.deadline);
    traces.push(line("deadline", [due, due], [0, Math.max(job.target ?? 0, job.done)], { color: RED, dash: "dot" }));
  }
  return traces;
}

function openJob(card) {
  if (!card.open || card.querySelector(".pair")) return;
  const job = data.jobs[card.dataset.job];
  const pair = Object.assign(document.createElement("div"), { className: "pair" });
  card.append(pair);
  const charts = [];
  if (job.launched) charts.push(["Tasks an hour", forecastFan(job)]);
  if (job.launched || job.finish_p50) charts.push(["Tasks in all", burnUp(job)]);
  const figures = charts.map(([caption]) => {
    const figure = pair.appendChild(document.createElement("figure"));
    figure.appendChild(document.createElement("figcaption")).textContent = caption;
    const chart = figure.appendChild(document.createElement("div"));
    chart.dataset.chart = "job";
    return chart;
  });
  figures.forEach((chart, index) => draw(chart, charts[index][1], { xaxis: { type: "date" } }));
}

const overviews = {
  horizons: (element) => draw(element, data.horizons.map(({ model, rmsle }) =>
    line(model, rmsle.map((_, hour) => hour + 1), rmsle, model === "auto" ? { color: "#1d2733", width: 3 } : {}))),
  busiest: (element) => {
    const z = Array.from({ length: 7 }, () => Array(24).fill(0));
    for (const cell of data.busiest) z[cell.weekday_number - 1][cell.local_hour] = cell.tasks;
    draw(element, [{
      type: "heatmap", z, y: ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"], zmin: 0,
      colorscale: [[0, "#f3f7fc"], [1, BLUE]], colorbar: { thickness: 8, outlinewidth: 0 },
      hovertemplate: "%{y} %{x}:00, %{z} tasks<extra></extra>",
    }], { yaxis: { autorange: "reversed" } });
  },
  lags: (element) => draw(element, [["acf", BLUE], ["pacf", "#d9892b"]].map(([name, color]) => ({
    type: "bar", name: name.toUpperCase(), marker: { color },
    x: data.lags.map((row) => row.lag_hours), y: data.lags.map((row) => row[name]),
  }))),
};

for (const element of document.querySelectorAll("[data-chart]")) overviews[element.dataset.chart](element);
for (const card of document.querySelectorAll(".job")) {
  card.addEventListener("toggle", () => openJob(card));
  openJob(card);
}
