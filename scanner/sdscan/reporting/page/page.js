"use strict";
const PAGE_SIZE = 100;
const MOST_BARS = 50;
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const number = (n) => n.toLocaleString("en");

const findings = data.findings.map(([file, scope, rule, message, status, line, ...code]) => ({
  file, scope, rule, message, line, code,
  status: ["known", "silenced"].includes(status) ? status : "regression",
  folder: file.slice(0, file.lastIndexOf("/") + 1) || "./",
  owner: scope && `${scope} in ${file}`,
  text: [`${file}:${line}`, scope, rule, message, code.join("")].join("\n").toLowerCase(),
}));
let place = null; // the folder or function whose bar was clicked, as [field, value]
let matching = [];

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function tally(field) {
  const counts = new Map();
  for (const { [field]: name } of findings) if (name) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

function drawTotals() {
  document.title = byId("title").textContent = `Debt in ${data.project}`;
  const having = (status) => findings.filter((finding) => finding.status === status).length;
  const totals = {
    "Files scanned": data.files,
    Accepted: having("known"),
    Silenced: having("silenced"),
    Regressions: having("regression"),
  };
  for (const [name, value] of Object.entries(totals)) {
    const look = name === "Regressions" && value ? "bad" : "";
    byId("totals").append(element("div", "", element("dt", "", name), element("dd", look, number(value))));
  }
}

function drawBars(id, field, choose) {
  const rows = tally(field).slice(0, MOST_BARS);
  for (const [name, total] of rows) {
    const bar = element("button", "", element("span", "", name), element("b", "", number(total)));
    bar.title = field === "rule" ? data.rules[name] : name;
    bar.style.setProperty("--share", `${(100 * total) / rows[0][1]}%`);
    bar.onclick = () => {
      choose(name);
      filter();
      byId("list").scrollIntoView();
    };
    byId(id).append(bar);
  }
  if (!rows.length) byId(id).append(element("span", "soft", "None."));
}

function drawBurnDown() {
  const points = data.history;
  const holder = byId("burn-down");
  if (points.length < 2) {
    holder.replaceChildren(element("span", "soft", "The chart appears once git holds two versions of the baseline."));
    return;
  }
  const [width, height, left, right, top, bottom] = [holder.clientWidth, 200, 56, 12, 10, 24];
  const most = Math.max(2, ...points.map(([, , debt]) => debt));
  const step = 10 ** Math.max(0, Math.floor(Math.log10(most)) - 1) * 2;
  const ceiling = Math.ceil(most / step) * step;
  const [first, last] = [points[0][0], points.at(-1)[0]];
  const share = (time, index) => (last > first ? (time - first) / (last - first) : index / (points.length - 1));
  const xs = points.map(([time], index) => left + share(time, index) * (width - left - right));
  const y = (debt) => top + (1 - debt / ceiling) * (height - top - bottom);
  const date = (time) => new Date(time * 1000).toISOString().slice(0, 10);
  const steps = points.map(([, , debt], i) => (i ? `H${xs[i]}V${y(debt)}` : `M${xs[i]},${y(debt)}`)).join("");
  const label = `Accepted findings went from ${points[0][2]} to ${points.at(-1)[2]}`;
  const chart = shape("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label });
  for (const level of [0, ceiling / 2, ceiling]) {
    chart.append(
      shape("line", { x1: left, x2: width - right, y1: y(level), y2: y(level) }),
      shape("text", { x: left - 8, y: y(level) + 4, "text-anchor": "end" }, number(level)),
    );
  }
  chart.append(
    shape("path", { class: "area", d: `${steps}V${y(0)}H${left}Z` }),
    shape("path", { class: "trend", d: steps }),
    shape("text", { x: left, y: height - 4 }, date(first)),
    shape("text", { x: width - right, y: height - 4, "text-anchor": "end" }, date(last)),
    ...points.map(([time, commit, debt], i) =>
      shape("circle", { cx: xs[i], cy: y(debt), r: 3 }, shape("title", {}, `${date(time)} ${commit}: ${number(debt)}`))),
  );
  holder.replaceChildren(chart);
}

function row({ file, line, scope, rule, message, status, code }) {
  const heading = element("div", "", element("b", "", `${file}:${line}`), element("span", "soft", rule));
  if (scope) heading.append(element("span", "soft", scope));
  if (status !== "known") heading.append(element("b", status === "silenced" ? "soft" : "bad", status));
  const item = element("li", "", heading, message);
  if (code.join("")) item.append(element("code", "", code[0], element("mark", "", code[1]), code[2]));
  return item;
}

function showMore() {
  const list = byId("findings");
  list.append(...matching.slice(list.children.length, list.children.length + PAGE_SIZE).map(row));
  byId("more").hidden = list.children.length >= matching.length;
}

function filter() {
  const words = byId("search").value.toLowerCase().split(/\s+/);
  const wanted = [["rule", byId("rule").value], ["status", byId("status").value], place ?? []];
  matching = findings.filter((finding) =>
    wanted.every(([field, value]) => !value || finding[field] === value) &&
    words.every((word) => finding.text.includes(word)));
  byId("place").hidden = !place;
  byId("place").textContent = place ? `${place[1]} \u00d7` : "";
  byId("count").textContent = `${number(matching.length)} of ${number(findings.length)}`;
  byId("findings").replaceChildren();
  showMore();
}

drawTotals();
drawBars("by-rule", "rule", (name) => (byId("rule").value = name));
drawBars("by-folder", "folder", (name) => (place = ["folder", name]));
drawBars("by-function", "owner", (name) => (place = ["owner", name]));
byId("rule").append(...tally("rule").map(([name]) => name).sort().map((name) => new Option(name)));
byId("filters").oninput = filter;
byId("place").onclick = () => {
  place = null;
  filter();
};
byId("more").onclick = showMore;
filter();
drawBurnDown();
window.onresize = drawBurnDown;
