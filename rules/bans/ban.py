"""`[[ban]]`: a rule that needs no code."""

from __future__ import annotations

import builtins
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from keyword import kwlist
from typing import NamedTuple

from sdscan import (
    SCRIPTS,
    TEXTS,
    CannotJudge,
    Code,
    Dependency,
    Edit,
    Example,
    Finding,
    Match,
    Names,
    Paths,
    Pattern,
    Place,
    Project,
    Reference,
    Report,
    ScanError,
    Script,
    Source,
    Span,
    is_engine_class,
    language_of,
    open_source,
)

from .._dependency_names import dependency_subject
from ._known import verify_names
from ._names import Accessed, accessed_uses, accesses, subject_of, with_member
from ._options import BanOptions

_REGIONS = ("code", "comments", "strings", "anywhere")
_IS_PATH = r"[/\\]|\.(?:gd|py|rpy|tscn|tres)$"
_VERBS = {"write": "written to", "call": "called", "read": "read"}
_NOT_BLANK = re.compile(rb"\S")
_FIRST_WORD = r""""[^"]*"|'[^']*'|(?<![\w.?])([^\W\d]\w*+)(?!=|["'])"""
_LONGEST_TEXT = 60


class _Gathered(NamedTuple):
    references: list[Reference]
    accessed: list[Accessed]
    matches: list[Match]


class Ban(BanOptions):
    """Something that the project has banned is not used.

    Each `[[ban]]` table is a rule with an `id` of its own. It bans resolved `names`, `code`
    patterns, `imports` of modules or files, a `pattern` in code, comments or strings, or what a
    tree-sitter `query` captures. `sdscan test` runs its `passing` and `failing` examples. A banned
    GDScript class that nothing knows, or a member that the project's class lacks, fails the
    self-check.
    """

    table = "ban"
    fix = "Remove it, or move the code to a file in which it is allowed."
    skips_setup = True
    judges_alone = TEXTS

    demonstrations = (
        Example(
            """
            func f():
                get_node("Hud")
                get_node("../Hud")  # <-
            """,
            {"code": ["get_node(?path)"], "where": {"path": {"matches": r"^\.\."}}},
        ),
        Example(
            """
            import os as o
            o.system('ls')  # <-
            """,
            {"names": ["os.system"]},
        ),
        Example(
            {"core/a.gd": "var hud: Hud  # <-\n", "ui/hud.gd": "class_name Hud\n"},
            {"imports": ["ui/"], "paths": ["core/"]},
        ),
        Example(
            """
            var a = "TODO"
            # TODO  # <-
            """,
            {"pattern": "TODO", "within": "comments"},
        ),
        Example(
            """
            func f():
                breakpoint  # <-
            """,
            {"query": "(breakpoint_statement) @it"},
        ),
    )

    def prepare(self, texts: Mapping[str, str]) -> None:
        self._files = Paths(each for each in self.imports if re.search(_IS_PATH, each))
        self._modules = Names(each for each in self.imports if each not in self._files.patterns)
        self._code = Code(*self.code, where=self.where, replace=self.replace)
        self.uses_graph = bool(self._files)
        self.languages = frozenset(
            self.language or SCRIPTS | ({"resource"} if self._files else set())
        )

    def verify(self) -> None:
        if not (self.names or self.imports or self.pattern or self.query or self.code):
            raise ScanError("it needs `names`, `code`, `imports`, `pattern` or `query`")
        if self.access and not (self.names and self.access in _VERBS):
            raise ScanError(f"`access` goes with `names`, and is one of {', '.join(_VERBS)}")
        if (self.where or self.replace) and not self.code:
            raise ScanError("`where` and `replace` go with `code`")
        if self.within not in _REGIONS:
            raise ScanError(f"`within` must be one of {', '.join(_REGIONS)}")
        if not self.languages <= TEXTS:
            raise ScanError(f"`language` must be among {', '.join(sorted(TEXTS))}")
        if self.query and not self._query_languages:
            raise ScanError(f"`query` is not valid: {'; '.join(self._query_faults.values())}")

        if (self.code or self.names) and not self.languages & SCRIPTS:
            raise ScanError("`names` and `code` need a `language` that holds code")
        self._code.verify(self.languages & SCRIPTS)

    def verify_project(self, project: Project) -> None:
        for pattern in self._files.unmatched(project.files):
            raise ScanError(f"`{pattern}` in `imports` matches no file")
        scripts = self.among(project.files_in("gdscript")) if "gdscript" in self.languages else []
        if scripts and not any(map(project.godot.is_godot_3, scripts)):
            names = (
                n
                for n in (*self.names.names, *self._code.names())
                if not self.may_be_absent.match(n)
            )
            verify_names(project, names, set(map(project.godot.game_of, scripts)))

    def among(self, files: list[str]) -> list[str]:
        return self.allow.without(super().among(files))

    @cached_property
    def _query_faults(self) -> dict[str, str]:
        faults = {
            name: _empty_script(name).query_fault(self.query)
            for name in sorted(self.languages & SCRIPTS)
        }
        return {name: f"in {name}, {fault}" for name, fault in faults.items() if fault}

    @property
    def _query_languages(self) -> frozenset[str]:
        return (self.languages & SCRIPTS).difference(self._query_faults)

    def check(self, source: Source) -> Iterator[Report]:
        captured = dict.fromkeys(self._captures(source) if self.query else ())
        for at in (*(self._pattern_matches(source) if self.pattern else ()), *captured):
            text = _shortened(source.text(at))
            is_code = at in captured or self.within == "code"
            subject = source.subject(at) if isinstance(source, Script) and is_code else text
            if self._applies(source.place(at)):
                yield Report(at, self.message or f"`{text}` is banned here", subject or text)

    def _applies(self, at: Place) -> bool:
        """A function that is nested in one of `functions` is part of it."""
        parts = at.scope.split(".")
        ends = (".".join(parts[start:]) for start in range(len(parts)))
        return not self.functions or bool(at.scope and any(map(self.functions.match, ends)))

    def _captures(self, source: Source) -> Iterator[Span]:
        if not (isinstance(source, Script) and source.language in self._query_languages):
            if not (self.names or self.imports or self.pattern or self.code):
                raise CannotJudge(
                    "is in a language that the `query` is not valid for; set `language`"
                )
            return
        for captures in source.query(self.query):
            for nodes in (nodes for name, nodes in captures.items() if not name.startswith("_")):
                yield from (Span(node.start_byte, node.end_byte) for node in nodes)

    def _pattern_matches(self, source: Source) -> Iterator[Span]:
        if self.within == "code":
            return _begun_in_code(source, self.pattern)
        regions: Iterable[Span | None] = [None]
        if self.within != "anywhere":
            regions = source.prose if self.within == "comments" else source.text_strings()
        return (at for region in regions for at, _ in source.matches(self.pattern, region))

    def collect(self, source: Source) -> Iterator[_Gathered]:
        found = _Gathered(list(source.imports()) if self._modules else [], [], [])
        if isinstance(source, Script):
            if self.access:
                found.accessed.extend(accesses(source, self.access))
            elif self.names:
                found.references.extend(source.possible_uses(self.names))
            found.matches.extend(self._code.find(source))
        if any(found):
            yield found

    def check_project(self, project: Project) -> Iterator[Report]:
        gathered = project.facts(self, _Gathered)
        references = [each for found in gathered for each in found.references]
        reports = (
            *self._banned_code(project, gathered, references),
            *self._banned_imports(project, references),
        )
        return (each for each in reports if isinstance(each.at, Place) and self._applies(each.at))

    def mend(self, project: Project, source: Source, at: Span, finding: Finding) -> list[Edit]:
        """Not if a comment would be lost, or if Python would lack an import."""
        new = finding.replacement
        if new is None or source.data[slice(*at)] != source.code[slice(*at)]:
            return []
        if source.language == "python" and isinstance(source, Script):
            added = set(re.findall(_FIRST_WORD, self.replace)) - {"", *dir(builtins), *kwlist}
            if not all(
                word in source.text(at) or source.lookup(word, at.start_byte) for word in added
            ):
                return []
        return [Edit(at, new)]

    def _banned_code(
        self, project: Project, gathered: list[_Gathered], references: list[Reference]
    ) -> Iterator[Report]:
        for use in project.uses((each for each in references if not each.is_import), self.names):
            yield Report(
                use.reference.at, self.message or f"`{use.name}` is banned here", subject_of(use)
            )
        accessed = (each for found in gathered for each in found.accessed)
        for use in accessed_uses(project, accessed, self.names, self.access):
            message = f"`{with_member(use)}` must not be {_VERBS[self.access]} here"
            yield Report(use.reference.at, self.message or message, subject_of(use))
        for match in self._code.confirm(project, (m for found in gathered for m in found.matches)):
            message = self.message or f"`{_shortened(match.text)}` is banned here"
            yield Report(match.at, message, match.subject, replacement=match.replacement)
        if any(is_engine_class(name.partition(".")[0]) for name in self.names.names):
            scripts = (p for p in project.checked_by(self) if language_of(p) == "gdscript")
            cause = "is in a Godot 3 game, whose classes are not known"
            project.pass_over(filter(project.godot.is_godot_3, scripts), cause, in_part=True)

    def _banned_imports(self, project: Project, references: list[Reference]) -> Iterator[Report]:
        imported = [self._banned_module(project, each) for each in references if each.is_import]
        graph = project.graph.dependencies(project.checked_by(self) if self._files else ())
        needed = [each for found in graph.values() for each in found if each.file in self._files]
        for banned in {each.reference: each for each in (*imported, *needed) if each}.values():
            message = self.message or f"this file must not depend on `{banned.file}`"
            subject = dependency_subject(banned) if banned.file in project.files else banned.file
            yield Report(banned.reference.at, message, subject)

    def _banned_module(self, project: Project, imported: Reference) -> Dependency | None:
        # A relative import has its full name only through the file that it finds.
        module = (project.imported_file(imported) or "").removesuffix(".py").replace("/", ".")
        banned = self._modules.match(imported.name) or self._modules.match(module)
        return Dependency(imported, banned) if banned else None


def _shortened(text: str) -> str:
    return " ".join(text.split())[:_LONGEST_TEXT]


def _begun_in_code(source: Source, pattern: Pattern) -> Iterator[Span]:
    """A match may run into a string. One that begins in a string must not swallow what follows."""
    blanked = source.without([*source.prose, *source.text_strings()])
    found = {at.start_byte: at for at, _ in source.matches(pattern, data=blanked)}
    whole, stretches = source.without(source.prose), [Span(0, len(blanked))]
    for stretch in stretches:
        for at, _ in source.matches(pattern, stretch, data=whole):
            first = at.end_byte - len(whole[at.start_byte : at.end_byte].lstrip())
            if first < at.end_byte and blanked[first] == whole[first]:
                found.setdefault(at.start_byte, at)
            elif code := _NOT_BLANK.search(blanked, first, at.end_byte):
                line_end = source.line_span(source.line_at(at.end_byte - 1)).end_byte
                stretches.append(Span(code.start(), line_end))
                if stretch is not stretches[0]:
                    break
    return iter(found.values())


def _empty_script(language: str) -> Script:
    script = open_source("a.gd" if language == "gdscript" else "a.py", b"")
    assert isinstance(script, Script)
    return script
