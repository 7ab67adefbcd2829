// Where the findings are. Each list follows every filter but its own, so that one can switch.
const BARS_AT_ONCE = 12;
const openFolders = new Map();

function bar(field, value, label, count, most) {
  const isChosen = currentFilter()[field] === value;
  const toggle = () => choose({ [field]: isChosen ? "" : value });
  const made = button("bar", toggle, element("span", "", label), element("b", "", number(count)));
  made.title = value;
  made.setAttribute("aria-pressed", isChosen);
  made.style.setProperty("--share", `${(100 * count) / most}%`);
  return made;
}

function fill(list, groups, itemOf, atOnce = BARS_AT_ONCE) {
  list.append(...groups.slice(0, atOnce).map(itemOf));
  const rest = groups.slice(atOnce);
  if (!rest.length) return;
  const more = element("li", "", button("link", () => {
    const last = more.previousSibling;
    more.remove();
    fill(list, rest, itemOf, 4 * BARS_AT_ONCE);
    last.nextSibling.querySelector(".bar").focus();
  }, `${number(rest.length)} more\u2026`));
  list.append(more);
}

function drawList(id, field, filter) {
  const groups = grouped(matching({ ...filter, [field]: "" }), (finding) => finding[field]);
  byId(id).replaceChildren(groups.length ? "" : element("li", "soft", "None."));
  fill(byId(id), groups, ([name, own]) => element("li", "", bar(field, name, name, own.length, groups[0][1].length)));
}

function drawTree(list, folder, some, total) {
  const childOf = ({ file }) => folder + file.slice(folder.length).split("/", 1)[0];
  fill(list, grouped(some, childOf), ([path, own]) => {
    const name = path.slice(folder.length);
    if (own[0].file === path) return element("li", "file", bar("path", path, name, own.length, total));
    const inside = element("ul", "");
    const opener = button("opener", () => {
      openFolders.set(path, inside.hidden);
      show(inside.hidden);
    });
    opener.setAttribute("aria-label", `Inside ${path}`);
    function show(isOpen) {
      inside.hidden = !isOpen;
      opener.setAttribute("aria-expanded", isOpen);
      if (isOpen && !inside.firstChild) drawTree(inside, `${path}/`, own, total);
    }
    show(currentFilter().path?.startsWith(`${path}/`) || (openFolders.get(path) ?? own.length > total / 2));
    return element("li", "", element("div", "", opener, bar("path", path, `${name}/`, own.length, total)), inside);
  });
}

function drawBars(filter) {
  drawList("by-rule", "rule", filter);
  drawList("by-function", "function", filter);
  const anywhere = matching({ ...filter, path: "" });
  byId("by-folder").replaceChildren(anywhere.length ? "" : element("li", "soft", "None."));
  drawTree(byId("by-folder"), "", anywhere, anywhere.length);
}
