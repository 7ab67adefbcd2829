// The findings, and which of them are in view. The address alone holds the filter.
const STATUSES = ["regression", "known", "silenced"];

function worstFirst(all) {
  // Sizes of different rules compare by how far each is above its rule's smallest.
  const smallest = new Map();
  for (const { rule, metric } of all) if (metric) smallest.set(rule, Math.min(metric, smallest.get(rule) ?? metric));
  const excess = ({ rule, metric }) => (metric ? metric / smallest.get(rule) : 0);
  return all.sort((a, b) => STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status) || excess(b) - excess(a));
}

const findings = worstFirst(
  data.findings.map(([file, scope, rule, message, verdict, line, metric, ...code]) => ({
    file, scope, rule, message, verdict, line, metric, code,
    status: STATUSES.includes(verdict) ? verdict : "regression",
    function: scope && `${scope} in ${file}`,
    text: [`${file}:${line}`, scope, rule, message, code.join("")].join("\n").toLowerCase(),
  })),
);

const currentFilter = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

function addressWith(changes) {
  return `#${new URLSearchParams(Object.entries({ ...currentFilter(), ...changes }).filter(([, value]) => value))}`;
}

function matching(filter) {
  const words = (filter.search ?? "").toLowerCase().split(/\s+/);
  return findings.filter(
    (finding) =>
      ["rule", "status", "function"].every((field) => !filter[field] || finding[field] === filter[field]) &&
      (!filter.path || `${finding.file}/`.startsWith(`${filter.path}/`)) &&
      words.every((word) => finding.text.includes(word)),
  );
}

// As [name, its findings], the largest group first.
function grouped(some, nameOf) {
  const groups = new Map();
  for (const finding of some) {
    const name = nameOf(finding);
    if (name) (groups.get(name) ?? groups.set(name, []).get(name)).push(finding);
  }
  return [...groups].sort((a, b) => b[1].length - a[1].length);
}
