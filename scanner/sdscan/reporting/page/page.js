// The totals, the filters and the list.
const ROWS_AT_ONCE = 100;
const CONTROLS = ["search", "rule", "status"];
let listed = [];

function goToResults() {
  const results = byId("results");
  results.focus({ preventScroll: true });
  const { top } = results.getBoundingClientRect();
  if (top < 0 || top > innerHeight * 0.75) results.scrollIntoView();
}

function choose(changes) {
  history.pushState(null, "", addressWith(changes));
  draw();
  goToResults();
}

function drawHeading() {
  document.title = byId("title").textContent = data.title;
  byId("made").textContent = data.made;
  const names = { regression: (n) => (n === 1 ? "regression" : "regressions"), known: () => "accepted", silenced: () => "silenced" };
  for (const status of STATUSES) {
    const total = findings.filter((finding) => finding.status === status).length;
    const showAll = () => choose({ search: "", rule: "", path: "", function: "", status });
    const look = status === "regression" && total ? "bad" : "";
    byId("totals").append(button(look, showAll, element("b", "", number(total)), ` ${names[status](total)}`));
  }
  byId("notes").append(...data.notes.map((note) => element("p", "soft", ...withCode(note))));
}

function row({ file, line, scope, rule, message, status, verdict, code }) {
  const heading = element("div", "", element("b", "", `${file}:${line}`), element("span", "soft", rule));
  if (scope) heading.append(element("span", "soft", scope));
  if (status !== "known") heading.append(element("b", status === "silenced" ? "soft" : "bad", verdict));
  const item = element("li", "", heading, ...withCode(message));
  item.tabIndex = -1;
  if (code.join("")) item.append(element("pre", "", code[0], element("mark", "", code[1]), code[2]));
  return item;
}

function showMore() {
  const list = byId("findings");
  const added = listed.slice(list.children.length, list.children.length + ROWS_AT_ONCE).map(row);
  list.append(...added);
  byId("more").hidden = list.children.length >= listed.length;
  byId("more").textContent = `Show more (${counted(listed.length - list.children.length, "finding")} not shown)`;
  return added;
}

function drawAdvice(id) {
  const rule = data.rules.find((each) => each.id === id);
  const said = rule ? [["", rule.summary], ["Why: ", rule.reason], ["Fix: ", rule.fix]] : [];
  const lines = said.filter(([, text]) => text);
  byId("advice").hidden = !lines.length;
  byId("advice").replaceChildren(...lines.map(([label, text]) => element("p", "", element("b", "", label), ...withCode(text))));
}

function draw() {
  const filter = currentFilter();
  for (const id of CONTROLS) if (byId(id).value !== (filter[id] ?? "")) byId(id).value = filter[id] ?? "";
  const chosen = ["path", "function"].filter((field) => filter[field]);
  byId("chosen").replaceChildren(...chosen.map((field) => button("", () => choose({ [field]: "" }), `${filter[field]} \u00d7`)));
  listed = matching(filter);
  byId("count").textContent = `${number(listed.length)} of ${number(findings.length)}`;
  byId("findings").replaceChildren();
  showMore();
  drawAdvice(filter.rule);
  drawBars(filter);
}

byId("rule").append(...grouped(findings, ({ rule }) => rule).map(([id]) => id).sort().map((id) => new Option(id)));
byId("filters").oninput = ({ target }) => {
  // A search is one step in the browser's history, however many keys it takes.
  const isTyping = target.id === "search" && currentFilter().search;
  history[isTyping ? "replaceState" : "pushState"](null, "", addressWith({ [target.id]: target.value }));
  draw();
};
byId("filters").onsubmit = (event) => {
  event.preventDefault();
  goToResults();
};
byId("more").onclick = () => showMore()[0].focus();
window.onpopstate = draw;
drawHeading();
draw();
startChart();
