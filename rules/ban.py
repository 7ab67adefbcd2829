"""`[[ban]]`: a rule that needs no code."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from sdscan import (
    SCRIPTS,
    TEXTS,
    CannotJudge,
    Dependency,
    Example,
    Names,
    Paths,
    Pattern,
    Project,
    Reference,
    Report,
    Rule,
    ScanError,
    Script,
    Source,
    Span,
    Use,
    holds_python,
    is_engine_class,
    language_of,
    open_source,
    option,
    own_name,
)

from ._dependency_names import dependency_subject

_REGIONS = ("code", "comments", "strings", "anywhere")
_IS_PATH = r"[/\\]|\.(?:gd|py|rpy|tscn|tres)$"
_LONGEST_TEXT = 60


class _Options(Rule[Source]):
    names = option(
        Names(),
        "Dotted names with `*` wildcards, under whatever alias they are used.",
        more="stricter",
    )
    imports = option(
        tuple[str, ...](), "Modules, or path patterns of files, not to depend on.", more="stricter"
    )
    pattern = option(Pattern(), "A regular expression.", more="stricter")
    within = option("code", "Where `pattern` is searched: code, comments, strings or anywhere.")
    query = option(
        "",
        "A tree-sitter query. Captures whose names start with `_` are not reported.",
        more="stricter",
    )
    language = option(tuple[str, ...](), "The kinds of file to check; by default, scripts.")
    allow = option(Paths(), "The files in which it is allowed.", must_match=True)
    message = option("", "What a finding says, in place of the standard text.", more="neutral")
    passing = option(tuple[str, ...](), "Examples that must not be reported.", more="neutral")
    failing = option(tuple[str, ...](), "Examples that must be reported.", more="neutral")


class Ban(_Options):
    """Something that the project has banned is not used.

    Each `[[ban]]` table is a rule with an `id` of its own. It bans resolved `names`, `imports` of
    modules or files, a `pattern` in code, comments or strings, or what a tree-sitter `query`
    captures. `sdscan test` runs its `passing` and `failing` examples.
    """

    table = "ban"
    fix = "Remove it, or move the code to a file in which it is allowed."
    skips_setup = True
    judges_alone = TEXTS

    demonstrations = (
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
        self.uses_graph = bool(self._files)
        self.languages = frozenset(
            self.language or SCRIPTS | ({"resource"} if self._files else set())
        )

    def verify(self) -> None:
        if not (self.names or self.imports or self.pattern or self.query):
            raise ScanError("it needs `names`, `imports`, `pattern` or `query`")
        if self.within not in _REGIONS:
            raise ScanError(f"`within` must be one of {', '.join(_REGIONS)}")
        if not self.languages <= TEXTS:
            raise ScanError(f"`language` must be among {', '.join(sorted(TEXTS))}")
        if self.query and not self._query_languages:
            raise ScanError(f"`query` is not valid: {'; '.join(self._query_faults.values())}")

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
            text = " ".join(source.text(at).split())[:_LONGEST_TEXT]
            is_code = at in captured or self.within == "code"
            subject = source.subject(at) if isinstance(source, Script) and is_code else text
            yield Report(at, self.message or f"`{text}` is banned here", subject or text)

    def _captures(self, source: Source) -> Iterator[Span]:
        if not (isinstance(source, Script) and source.language in self._query_languages):
            if not (self.names or self.imports or self.pattern):
                raise CannotJudge(
                    "is in a language that the `query` is not valid for; set `language`"
                )
            return
        for captures in source.query(self.query):
            for nodes in (nodes for name, nodes in captures.items() if not name.startswith("_")):
                yield from (Span(node.start_byte, node.end_byte) for node in nodes)

    def _pattern_matches(self, source: Source) -> Iterator[Span]:
        if self.within == "code":
            found = source.matches(
                self.pattern, data=source.without([*source.prose, *source.text_strings()])
            )
            return (at for at, _ in found)
        regions: Iterable[Span | None] = [None]
        if self.within != "anywhere":
            regions = source.prose if self.within == "comments" else source.text_strings()
        return (at for region in regions for at, _ in source.matches(self.pattern, region))

    def collect(self, source: Source) -> Iterator[Reference]:
        if self._modules:
            yield from source.imports()
        if self.names and isinstance(source, Script):
            yield from source.possible_uses(self.names)

    def check_project(self, project: Project) -> Iterator[Report]:
        for pattern in self._files.unmatched(project.files):
            raise ScanError(f"`{pattern}` in `imports` matches no file")
        references = project.facts(self, Reference)
        for use in project.uses((each for each in references if not each.is_import), self.names):
            message = self.message or f"`{use.name}` is banned here"
            yield Report(use.reference.at, message, _subject(use))
        if any(is_engine_class(name.partition(".")[0]) for name in self.names.names):
            scripts = (p for p in project.checked_by(self) if language_of(p) == "gdscript")
            cause = "is in a Godot 3 game, whose classes are not known"
            project.pass_over(filter(project.godot.is_godot_3, scripts), cause, in_part=True)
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


def _subject(use: Use) -> str:
    """With the member that is used: `OS.get_name` is not `OS.execute`."""
    spelling = next(each for each in use.meaning.spellings if each.startswith(use.name))
    member = re.match(r"\.\w+", spelling.removeprefix(use.name))
    name = use.name + (member[0] if member else "")
    if holds_python(use.reference.at.file):
        is_own = use.meaning.kind != "external" and bool(use.meaning.defined_in)
        return re.sub(r"\b[A-Z]\w*", lambda word: own_name(word[0]), name) if is_own else name
    first = re.split(r"\W", name)[0]
    is_own = bool(first) and use.meaning.kind != "external" and not is_engine_class(first)
    return own_name(name) if is_own else name


def _empty_script(language: str) -> Script:
    script = open_source("a.gd" if language == "gdscript" else "a.py", b"")
    assert isinstance(script, Script)
    return script
