"""What a run must know of a rule that has no work. The cache keeps it, to spare the import."""

from __future__ import annotations

from collections.abc import Iterator

from sdscan.options import Table, options_of
from sdscan.patterns import Paths, Selection
from sdscan.rule import AnyRule
from sdscan.tuples import NamedTuple

_HOOKS = ("among", "check_project", "collect", "mend", "verify_project")


class Wording(NamedTuple):
    """What a report says of a rule."""

    summary: str
    fix: str
    reason: str
    why: str


class Traits(NamedTuple):
    """Most fields are those of `Rule`."""

    id: str
    settings: str  # as they were written
    key: str  # changes whenever the rule could give another result
    reads: tuple[str, ...]
    hooks: frozenset[str]
    languages: frozenset[str]
    judges_alone: frozenset[str]
    skips_setup: bool
    uses_graph: bool
    uses_types: bool
    must_match: tuple[tuple[str, tuple[str, ...]], ...]  # options' names, with their patterns
    wording: Wording
    selection: Selection

    def overrides(self, hook: str) -> bool:
        return hook in self.hooks


def traits_of(rule: AnyRule, settings: str, key: str) -> Traits:
    return Traits(
        id=rule.id,
        settings=settings,
        key=key,
        reads=tuple(rule.reads()),
        hooks=frozenset(filter(rule.overrides, _HOOKS)),
        languages=frozenset(rule.languages),
        judges_alone=frozenset(rule.judges_alone),
        skips_setup=rule.skips_setup,
        uses_graph=rule.uses_graph,
        uses_types=rule.uses_types,
        must_match=tuple(_must_match(rule)),
        wording=Wording(rule.summary(), rule.fix, rule.reason, rule.why()),
        selection=Selection(rule.paths, rule.skips, rule.exclude),
    )


def _must_match(table: Table) -> Iterator[tuple[str, tuple[str, ...]]]:
    for name, option in options_of(type(table)).items():
        value = table.settings[name]
        if isinstance(value, Table):
            yield from _must_match(value)
        elif option.must_match and isinstance(value, Paths) and value:
            yield name, value.patterns
