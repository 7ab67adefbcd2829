// The accepted debt over time.
const CHART = { height: 190, left: 56, right: 24, top: 22, bottom: 24, dateWidth: 96, valueWidth: 44 };
const points = data.history;
let pointed = points.length - 1;

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function changeInWords() {
  if (points.length < 2) return "A chart of the debt appears once git holds two versions of the baseline.";
  const [first, last] = [points[0], points.at(-1)];
  const change = last.debt - first.debt;
  if (!change) return `Accepted debt is ${number(last.debt)}, as it was on ${first.date}.`;
  const amount = `${change > 0 ? "up" : "down"} ${number(Math.abs(change))}`;
  return `Accepted debt is ${amount}, from ${number(first.debt)} to ${number(last.debt)}, since ${first.date}.`;
}

// Commits made within one day are spread evenly, since their dates would tell nothing.
function positions() {
  const [first, last] = [points[0], points.at(-1)];
  const share = (point, index) =>
    first.date === last.date ? index / (points.length - 1) : (point.time - first.time) / (last.time - first.time);
  const room = byId("chart").clientWidth - CHART.left - CHART.right;
  return points.map((point, index) => CHART.left + share(point, index) * room);
}

// The points whose labels fit side by side. The first and the last always have one.
function labelled(xs, width) {
  const kept = [0];
  xs.forEach((x, index) => {
    if (x - xs[kept.at(-1)] >= width && xs.at(-1) - x >= width) kept.push(index);
  });
  return [...kept, xs.length - 1];
}

function drawChart() {
  const { height, left, right, top, bottom } = CHART;
  const [xs, width] = [positions(), byId("chart").clientWidth];
  const most = Math.max(2, ...points.map((point) => point.debt));
  const step = 10 ** Math.max(0, Math.floor(Math.log10(most)) - 1) * 2;
  const ceiling = Math.ceil(most / step) * step;
  const y = (debt) => top + (1 - debt / ceiling) * (height - top - bottom);
  const text = (x, at, anchor, words) => shape("text", { x, y: at, "text-anchor": anchor }, words);
  const steps = points.map(({ debt }, i) => (i ? `H${xs[i]}V${y(debt)}` : `M${xs[i]},${y(debt)}`)).join("");
  const chart = shape("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": changeInWords() });
  for (const level of [0, ceiling / 2, ceiling]) {
    chart.append(
      shape("line", { x1: left, x2: width - right, y1: y(level), y2: y(level) }),
      text(left - 20, y(level) + 4, "end", number(level)),
    );
  }
  const dateAt = (i) => Math.min(xs[i], width - CHART.dateWidth / 2);
  chart.append(
    shape("path", { class: "area", d: `${steps}V${y(0)}H${left}Z` }),
    shape("path", { class: "trend", d: steps }),
    ...labelled(xs, CHART.dateWidth).map((i) => text(dateAt(i), height - 4, "middle", points[i].date)),
    ...labelled(xs, CHART.valueWidth).map((i) => text(xs[i], y(points[i].debt) - 9, "middle", number(points[i].debt))),
    ...points.map(({ debt }, i) => shape("circle", { cx: xs[i], cy: y(debt), r: 3 })),
  );
  byId("chart").replaceChildren(chart);
  pointAt(pointed);
}

function pointAt(index) {
  pointed = Math.min(Math.max(index, 0), points.length - 1);
  const { date, commit, debt } = points[pointed];
  byId("point").textContent = `${date}, ${commit}: ${number(debt)} accepted`;
  byId("chart").querySelectorAll("circle").forEach((dot, i) => dot.setAttribute("r", i === pointed ? 6 : 3));
}

function startChart() {
  byId("change").textContent = changeInWords();
  if ((byId("history").hidden = points.length < 2)) return;
  for (const { date, commit, debt } of points) {
    byId("points").append(element("tr", "", ...[date, commit, number(debt)].map((cell) => element("td", "", cell))));
  }
  const chart = byId("chart");
  chart.onkeydown = (event) => {
    const to = { ArrowLeft: pointed - 1, ArrowRight: pointed + 1, Home: 0, End: points.length }[event.key];
    if (to === undefined || event.altKey) return;
    event.preventDefault();
    pointAt(to);
  };
  chart.onpointerdown = chart.onpointermove = (event) => {
    const distances = positions().map((x) => Math.abs(event.clientX - chart.getBoundingClientRect().left - x));
    pointAt(distances.lastIndexOf(Math.min(...distances)));
  };
  window.onresize = drawChart;
  drawChart();
}
