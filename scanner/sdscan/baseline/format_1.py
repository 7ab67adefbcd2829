"""Carries the entries of format 1 over to today's keys and subjects.

Each finding is put as release 0.1 would have put it, and held against those entries. What they
pay for makes up the new ones.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence

from sdscan.baseline.compare import compare
from sdscan.baseline.entry import NO_ENTRY, Baseline, Entry, tally
from sdscan.baseline.evidence import Evidence
from sdscan.baseline.update import entry_for
from sdscan.model.findings import KNOWN, Finding, Key, Slot
from sdscan.model.paths import name_of
from sdscan.model.subjects import unmarked
from sdscan.tuples import NamedTuple

_PURITY = "core-purity"
_ONCE_ON_A_LINE = (
    "quality/allocation-in-loop",
    "quality/await-in-loop",
    "quality/process-get-node",
)
_TWIN = r"(?:\.set|\.del|#\d+)(?=\.|$)"
_CUT_AT = 60  # characters of a banned text


class Carrier(NamedTuple):
    looked_at: Callable[[Key], bool]
    evidence: Evidence
    line_of: Callable[[Finding], str]
    names_of: Callable[[str], Sequence[str]]  # that a file goes by: its class, its autoload


def carry_over(
    baseline: Baseline, findings: Sequence[Finding], carrier: Carrier, *, thorough: bool
) -> Baseline:
    """An entry that this run did not look at stays as it is. With `thorough`, all are renewed."""
    old = {key: entry for key, entry in baseline.items() if entry.is_format_1}
    new = {key: entry for key, entry in baseline.items() if not entry.is_format_1}
    subjects = _subjects_around(old)
    groups: dict[Finding, list[Finding]] = {}
    paid: dict[Key, list[Finding]] = {}
    for finding in findings:
        if finding.key in new:
            continue
        if _is_reached_effect(finding):
            if _reaches_through_accepted(finding, subjects, carrier):
                paid.setdefault(finding.key, []).append(finding)
        else:
            groups.setdefault(_as_before(finding, subjects, carrier), []).append(finding)
    owed = _settle(old, groups, paid, carrier)
    for key in paid.keys() | owed.keys():
        slots = [*(finding.slot for finding in paid.get(key, ())), *owed.get(key, ())]
        known = old.get(key, NO_ENTRY)
        if thorough or not known.fingerprint or owed.get(key):
            found = paid.get(key, [])
            new[key] = entry_for(key, slots, found, known._replace(debt={}), carrier.evidence)
        else:
            new[key] = Entry(tally(slots), known.fingerprint, known.marks)
    return new | {key: entry for key, entry in old.items() if not carrier.looked_at(key)}


def _settle(
    old: Baseline,
    groups: Mapping[Finding, list[Finding]],
    paid: dict[Key, list[Finding]],
    carrier: Carrier,
) -> dict[Key, list[Slot]]:
    """Add the findings that are known to `paid`. Returns the debt that stays as it was written."""
    comparison = compare(old, list(groups), carrier.looked_at, carrier.evidence)
    owed: dict[Key, list[Slot]] = {}
    for key, formers in comparison.findings.items():
        account = comparison.accounts.get(key)
        for index, former in enumerate(formers):
            for finding in groups[former]:
                if not account or account.statuses[index] == KNOWN:
                    paid.setdefault(finding.key, []).append(finding)
                elif spent := account.spent[index]:
                    owed.setdefault(finding.key, []).append(spent._replace(subject=finding.subject))
    for key, account in comparison.accounts.items():
        # Where the core reached an effect is now told by the effects themselves.
        if account.unspent and key.rule != _PURITY:
            owed.setdefault(key, []).extend(account.unspent)
    return owed


_Subjects = Mapping[tuple[str, ...], set[str]]


def _surroundings(key: Key) -> list[tuple[str, ...]]:
    """Nearest first. Code may have moved since its debt was accepted."""
    return [key, (key.rule, key.file), (key.rule,)]


def _subjects_around(old: Baseline) -> _Subjects:
    subjects: dict[tuple[str, ...], set[str]] = {}
    for key, entry in old.items():
        for around in _surroundings(key):
            subjects.setdefault(around, set()).update(slot.subject for slot in entry.debt)
    return subjects


def _as_before(finding: Finding, subjects: _Subjects, carrier: Carrier) -> Finding:
    former = finding._replace(subject=_former_subject(finding, subjects, carrier), weight=None)
    if finding.rule in _ONCE_ON_A_LINE:
        former = former._replace(column=1, end_line=former.line, end_column=2, message="")
    if not finding.file.endswith((".gd", ".tscn", ".tres")):
        former = former._replace(scope=re.sub(_TWIN, "", former.scope))
    return former


def _former_subject(finding: Finding, subjects: _Subjects, carrier: Carrier) -> str:
    plain = unmarked(finding.subject)
    for around in _surroundings(finding.key):
        known = subjects.get(around, set())
        if exact := {finding.subject, plain} & known:
            return max(exact)
        if found := _respelled(finding, known, carrier):
            return found
    return plain


def _respelled(finding: Finding, known: set[str], carrier: Carrier) -> str | None:
    """Among `known`: the class or file that was depended on, a banned prefix, or banned text."""
    plain, line = unmarked(finding.subject), carrier.line_of(finding)
    is_whole = finding.end_line == finding.line
    text = line[finding.column - 1 : finding.end_column - 1 if is_whole else None]
    spaced = " ".join(text.split())
    forms = [
        spaced[:_CUT_AT],
        "".join(text.split()),
        re.split(r"\W", text.removeprefix("store."))[0],
    ]
    forms = [*carrier.names_of(plain), *forms] if text[:1] not in "\"'" else forms
    forms += [_file_name(plain), *(plain.rsplit(".", up)[0] for up in range(plain.count(".") + 1))]
    if exact := next((form for form in forms if form in known), None):
        return exact
    # Text that goes on over several lines, or that stands on both sides of an operator.
    inner = (
        each for each in sorted(known) if each and _squeezed(plain).startswith(_squeezed(each))
    )
    begun = (each for each in sorted(known) if not is_whole and each.startswith(spaced))
    return next(begun, None) or next((e for e in inner if len(e) > len(plain) // 2), None)


def _squeezed(text: str) -> str:
    return re.sub(r"\W", "", text)


def _file_name(path: str) -> str:
    return name_of(path.removesuffix("/__init__.py"))


def _is_reached_effect(finding: Finding) -> bool:
    return finding.rule == _PURITY and finding.metric is not None


def _reaches_through_accepted(finding: Finding, subjects: _Subjects, carrier: Carrier) -> bool:
    """Format 1 accepted the use of a file as a whole, whatever lay behind it."""
    through = unmarked(finding.subject).partition(": ")[0]
    words = re.findall(r"\w+", carrier.line_of(finding))
    names = {_file_name(through), *carrier.names_of(through), *words}
    return not names.isdisjoint(subjects.get((_PURITY, finding.file), ()))
