// Charts hold only numbers and our own words. Each is drawn when its fold is opened.
// These colours read on light and on dark; the style sheet colours the text and the grid.
const data = JSON.parse(document.getElementById("chart-data").textContent);
const HOUR = 60, DAY = 24 * HOUR;
const GREY = "#8592a3", BLUE = "#3b82d6", BAND = "rgba(59, 130, 214, 0.25)", RED = "#e0534a";
const wallClock = (minutes) => new Date(60000 * minutes).toISOString().slice(0, 16);
const column = (rows, place) => (rows ?? []).map((row) => row[place]);
const times = (rows, shift = 0) => column(rows, 0).map((minutes) => wallClock(minutes + shift));

function draw(element, traces, layout = {}) {
  Plotly.newPlot(element, traces, {
    margin: { l: 40, r: 14, t: 8, b: 28 },
    font: { family: "system-ui, sans-serif", size: 11 },
    paper_bgcolor: "transparent",
    plot_bgcolor: "transparent",
    legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom", traceorder: "normal" },
    hoverlabel: { bgcolor: "#1d2733", bordercolor: "#1d2733", font: { color: "white" } },
    dragmode: false,
    barmode: "stack",
    ...layout,
    xaxis: { automargin: true, showgrid: false, zeroline: false, ...layout.xaxis },
    yaxis: { automargin: true, zeroline: false, rangemode: "tozero", ...layout.yaxis },
  }, { displayModeBar: false, responsive: true });
}

// Paper is narrower than the screen that a chart was drawn for.
addEventListener("beforeprint", () => {
  for (const svg of document.querySelectorAll(".main-svg")) {
    svg.setAttribute("viewBox", `0 0 ${svg.getAttribute("width")} ${svg.getAttribute("height")}`);
  }
});
addEventListener("afterprint", () => document.querySelectorAll(".main-svg").forEach((svg) => svg.removeAttribute("viewBox")));

const line = (name, x, y, style) => ({ name, x, y, mode: "lines", line: { width: 1.5, ...style } });
const area = (x, y) => ({ ...line("range", x, y, { width: 0 }), showlegend: false, fill: "toself", fillcolor: BAND, hoverinfo: "skip" });
const says = (text) => ({ hovertemplate: `${text}<extra></extra>` });
const ON_DAY = "%{x|%a %-d %b}", AT_TIME = "%{x|%a %-d %b, %H:%M}";
const EXPECTED = "%{y:,.0f} expected, %{customdata[2]:,.0f} to %{customdata[3]:,.0f}";

function timeAxis(first, last) {
  const tickformat = last - first < 3 * DAY ? "%H:%M<br>%a %-d %b" : last - first < 200 * DAY ? "%a<br>%-d %b" : "%b<br>%Y";
  return { type: "date", tickformat, nticks: last - first < 3 * DAY ? 4 : 7, tickangle: 0, range: [first, last].map(wallClock) };
}

function byDay(job) {
  const coming = job.comingDays ?? [], days = [...(job.days ?? []), ...coming];
  const traces = [{ type: "bar", name: "done", x: times(job.days), y: column(job.days, 1), marker: { color: GREY }, ...says(`${ON_DAY}: %{y:,} done`) }];
  traces.push({
    type: "bar", name: "expected", x: times(coming), y: column(coming, 1), customdata: coming, marker: { color: BLUE },
    error_y: { array: coming.map((day) => day[3] - day[1]), arrayminus: coming.map((day) => day[1] - day[2]), color: BAND.replace("0.25", "0.7"), width: 0 },
    ...says(`${ON_DAY}: ${EXPECTED}`),
  });
  const shapes = coming.filter((day) => day[4]).map(([day], place) => ({
    type: "rect", x0: wallClock(day - DAY / 2), x1: wallClock(day + DAY / 2), yref: "paper", y0: 0, y1: 1,
    fillcolor: "rgba(133, 146, 163, 0.2)", line: { width: 0 }, layer: "below", name: "day off", showlegend: place === 0,
  }));
  const caption = job.nDays > job.days?.length ? `Tasks a day: the last ${job.days.length} of ${job.nDays} days` : "Tasks a day";
  return [caption, traces, { shapes, xaxis: timeAxis(days[0][0] - DAY, days.at(-1)[0] + DAY) }];
}

function byHour(job) {
  const coming = job.comingHours ?? [], x = times(coming, HOUR / 2);
  const traces = [{
    type: "bar", name: "done", x: times(job.hours), y: column(job.hours, 1), offset: 0, width: 60000 * HOUR,
    marker: { color: GREY }, ...says(`${AT_TIME}: %{y:,} done`),
  }];
  const hasRange = coming[0]?.[2] != null;
  if (hasRange) traces.push(area([...x, ...[...x].reverse()], [...column(coming, 3), ...column(coming, 2).reverse()]));
  if (coming.length) traces.push({
    ...line("expected, with range", x, column(coming, 1), { color: BLUE, width: 2 }), customdata: coming,
    ...says(`%{x|%a %-d %b, %H}:00: ${hasRange ? EXPECTED : "%{y:,.0f} expected"}`),
  });
  const last = (coming.at(-1) ?? job.hours.at(-1))[0];
  const caption = job.nHours > 7 * 24 ? "Tasks an hour: the last 7 days" : "Tasks an hour";
  return [caption, traces, { xaxis: timeAxis(job.hours[0][0] - HOUR, last + 2 * HOUR) }];
}

function inAll(job) {
  const points = job.launched ? [[job.launched, 0], ...(job.burnUp ?? []), [job.now, job.done]] : [];
  const traces = [{ ...line("done", times(points), column(points, 1), { color: GREY, width: 2 }), ...says(`${AT_TIME}: %{y:,} done`) }];
  const [early, likely, late] = job.finishes;
  // A finish that is years off would squeeze all else into a corner.
  const first = job.launched ?? job.now, reach = job.now + Math.max(8 * (job.now - first), 365 * DAY);
  if (likely) {
    if (late) traces.push(area([job.now, early, late, job.now].map(wallClock), [job.done, job.target, job.target, job.done]));
    traces.push({ ...line("expected", [job.now, likely].map(wallClock), [job.done, job.target], { color: BLUE, width: 2 }), hoverinfo: "skip" });
    traces.push({
      mode: "markers", showlegend: false, marker: { color: BLUE, size: 6 }, x: job.finishes.map((each) => each && wallClock(each)),
      y: Array(3).fill(job.target), text: ["10%", "50%", "90%"], ...says(`%{text} chance to finish by ${AT_TIME}`),
    });
  }
  if (job.deadline) {
    const top = Math.max(job.target ?? 0, job.done);
    traces.push({ ...line("deadline", [job.deadline, job.deadline].map(wallClock), [0, top], { color: RED, dash: "dot" }), ...says(`Due ${AT_TIME}`) });
  }
  const last = Math.min(Math.max(job.now, job.deadline, likely, late), reach), margin = (last - first) / 30 + 1;
  return ["Tasks in all", traces, { xaxis: timeAxis(first - margin, last + margin) }];
}

function openJob(card) {
  const job = JSON.parse(card.querySelector("script").textContent);
  const kinds = [(job.launched || job.finishes[1]) && inAll, (job.nDays > 1 || job.comingDays?.some((day) => day[1] > 0)) && byDay, job.hours && byHour];
  const charts = card.appendChild(make("div", { className: "charts" }));
  const drawings = kinds.filter(Boolean).map((kind) => {
    const [caption, traces, layout] = kind(job), chart = make("div");
    chart.dataset.chart = "job";
    charts.appendChild(make("figure")).append(make("figcaption", { textContent: caption }), chart);
    return () => draw(chart, traces, { ...layout, showlegend: true, hovermode: kind === inAll ? "closest" : "x" });
  });
  drawings.forEach((drawing) => drawing());
}

const overviews = {
  horizons: (element) => draw(element, data.horizons.map(({ model, rmsle }) =>
    line(model, rmsle.map((_, hour) => hour + 1), rmsle, model === "auto" ? { color: BLUE, width: 4 } : {}))),
  busiest: (element) => {
    const z = Array.from({ length: 7 }, () => Array(24).fill(0));
    for (const cell of data.busiest) z[cell.weekday_number - 1][cell.local_hour] = cell.tasks;
    draw(element, [{
      type: "heatmap", z, y: ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"], zmin: 0,
      colorscale: [[0, "rgba(59, 130, 214, 0.05)"], [1, BLUE]], colorbar: { thickness: 8, outlinewidth: 0 },
      hovertemplate: "%{y} %{x}:00, %{z} tasks<extra></extra>",
    }], { yaxis: { autorange: "reversed" } });
  },
  lags: (element) => draw(element, [["acf", BLUE], ["pacf", "#d9892b"]].map(([name, color]) => ({
    type: "bar", name: name.toUpperCase(), marker: { color },
    x: data.lags.map((row) => row.lag_hours), y: data.lags.map((row) => row[name]),
  })), { barmode: "group" }),
};

const drawn = new Set();
function drawWithin(fold) {
  if (!fold.open || drawn.has(fold)) return;
  drawn.add(fold);
  if (fold.matches(".job")) openJob(fold);
  else for (const element of fold.querySelectorAll("[data-chart]")) overviews[element.dataset.chart](element);
}
document.addEventListener("toggle", ({ target }) => drawWithin(target), true);
document.querySelectorAll("details[open]").forEach(drawWithin);
