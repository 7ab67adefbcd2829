"""The rule `retired-symbols`."""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cached_property

from sdscan import SCRIPTS, Example, Report, Rule, ScanError, Source, option

from ._words import Words

_OPTIONS = {"symbols": ["export_counters", "_reset_*"], "strings": ["kills"]}


class RetiredSymbols(Rule[Source]):
    """Deleted names and keys never come back.

    A dynamic language finds out at run time that `call("old_name")` or a scene's `method="..."`
    points at nothing. So `symbols` are matched as whole names anywhere in scripts and Godot
    resources, strings and comments included. `strings` match only a whole quoted literal.
    """

    id = "retired-symbols"
    fix = "Use what replaced it, or delete the mention."
    languages = SCRIPTS | {"resource"}
    opt_in = True
    skips_setup = True
    symbols = option(tuple[str, ...](), "Whole names, with `*` as a wildcard.", more="stricter")
    strings = option(
        tuple[str, ...](), "Whole string literals, with `*` as a wildcard.", more="stricter"
    )

    passing = (
        Example(
            """
            func f():
                bump("round_kills")
                kills += 1
            """,
            _OPTIONS,
        ),
    )
    failing = (
        Example(
            """
            func f():
                call("export_counters")  # <-
                bump(&"kills")  # <-
            """,
            _OPTIONS,
        ),
        Example({"a.tscn": '[connection signal="hit" method="_reset_tree"]  # <-\n'}, _OPTIONS),
    )

    def verify(self) -> None:
        if not (self.symbols or self.strings):
            raise ScanError("it needs `symbols` or `strings`")

    @cached_property
    def _names(self) -> Words:
        return Words((symbol.removesuffix("()") for symbol in self.symbols), prose=False)

    @cached_property
    def _literals(self) -> Words:
        return Words(self.strings, prose=False)

    def check(self, source: Source) -> Iterator[Report]:
        for at, found in source.matches(self._names):
            yield Report(at, f"`{found[0]}` is retired", found[0])
        possible = self._literals.possible_in(source.text()) if self.strings else []
        wildcards = [
            each.replace("[", "[[]").replace("?", "[?]") for each in possible if "*" in each
        ]
        for at in source.literals() if possible else ():
            text = source.text(at)
            if text in possible or any(fnmatchcase(text, pattern) for pattern in wildcards):
                yield Report(at, f'the string "{text}" is retired', f'"{text}"')
