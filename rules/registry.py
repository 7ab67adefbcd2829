"""`[[registry]]`: everything that is declared here is used there."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from sdscan import (
    FILES,
    Example,
    Fact,
    Paths,
    Pattern,
    Place,
    Project,
    Report,
    Rule,
    ScanError,
    Source,
    Table,
    option,
    typed_path,
)  # fmt: skip


class Side(Table):
    files = option(Paths(), "The files to look in.", required=True, must_match=True)
    pattern = option(Pattern(), "Its first group is the name. Without it, the files are the names.")


class Registry(Rule[Source]):
    """Everything that is declared in one place is used in another.

    An ending that nothing unlocks, or a test that the suite does not list, fails nothing by
    itself. Each `[[registry]]` table is a rule with an `id` of its own, and has two sides. A side
    is the captures of a `pattern` in `files`, or without a pattern the files themselves. A capture
    names a file by its path, any end of its path, or its name without the extension. Comments are
    not uses, and a side that matches nothing fails the self-check.
    """

    table = "registry"
    fix = "Add the missing half, or remove the one that is left."
    skips_setup = True
    declared = option(
        Side(), "What is declared: `{ files = [...], pattern = '...' }`.", required=True
    )
    used = option(Side(), "What counts as a use, in the same form.", required=True)
    both_ways = option(
        False, "Also report a use of something that is not declared.", more="stricter"
    )

    demonstrations = (
        Example(
            {
                "state.rpy": """
                define ENDINGS = {
                    "e_book": 1,
                    "e_ill": 2,  # <-
                }
                """,
                "script.rpy": """
                label start:
                    $ unlock("e_book")
                    # $ unlock("e_ill")
                """,
            },
            {
                "declared": {"files": ["state.rpy"], "pattern": r'"(e_\w+)":'},
                "used": {"files": ["*.rpy"], "pattern": r"unlock\W+(e_\w+)"},
            },
        ),
        Example(
            {"suite.txt": "res://tests/a_test.gd\n", "tests/a_test.gd": "", "tests/b_test.gd": ""},
            {
                "declared": {"files": ["*_test.gd"]},
                "used": {"files": ["suite.txt"], "pattern": r"\S+"},
            },
            reported=("tests/b_test.gd",),
        ),
    )

    def prepare(self, texts: Mapping[str, str]) -> None:
        self._sides = {"declared": self.declared, "used": self.used}
        has_pattern = self.declared.pattern or self.used.pattern
        self.languages = FILES - {"asset", "archive"} if has_pattern else frozenset()

    def among(self, files: list[str]) -> list[str]:
        sides = [side for side in self._sides.values() if side.pattern or not self.languages]
        return super().among(sorted({path for side in sides for path in side.files.among(files)}))

    def collect(self, source: Source) -> Iterator[Fact]:
        for kind, side in self._sides.items():
            if side.pattern and source.path in side.files:
                remarks = source.comments if source.language == "markdown" else source.prose
                for at, found in source.matches(side.pattern, data=source.without(remarks)):
                    name = next(filter(None, found.groups()), found[0]).strip()
                    yield Fact(source.place(at), name, kind)

    def check_project(self, project: Project) -> Iterator[Report]:
        facts = project.facts(self, Fact)
        declared, used = (self._entries(project, facts, kind) for kind in self._sides)
        # A loose pattern for uses must not count the declaration itself.
        own = {
            (fact.at.file, fact.at.line, fact.name) for fact in declared if self.declared.pattern
        }
        used = [fact for fact in used if (fact.at.file, fact.at.line, fact.name) not in own]
        for fact in self._unmatched(declared, used):
            yield Report(fact.at, f"`{fact.name}` is declared but never used", self._subject(fact))
        for fact in self._unmatched(used, declared) if self.both_ways else ():
            yield Report(fact.at, f"`{fact.name}` is used but never declared", self._subject(fact))

    def _entries(self, project: Project, facts: list[Fact], kind: str) -> list[Fact]:
        side = self._sides[kind]
        entries = [fact for fact in facts if fact.kind == kind]
        if not side.pattern:
            entries = [
                Fact(Place(path), path, kind)
                for path in sorted(project.files)
                if path in side.files
            ]
        if not entries:
            raise ScanError(f"`{kind}` matches nothing")
        return entries

    def _subject(self, fact: Fact) -> str:
        return fact.name if self._sides[fact.kind].pattern else ""

    def _unmatched(self, these: list[Fact], those: list[Fact]) -> Iterator[Fact]:
        known = {name for fact in those for name in self._names(fact)}
        return (fact for fact in these if known.isdisjoint(self._names(fact)))

    def _names(self, fact: Fact) -> list[str]:
        if self.declared.pattern and self.used.pattern:
            return [fact.name]
        if self._sides[fact.kind].pattern:
            return [typed_path(fact.name).lstrip("./")]
        parts = fact.name.split("/")
        stem = parts[-1].rpartition(".")[0] or parts[-1]
        return [stem, *("/".join(parts[start:]) for start in range(len(parts)))]
