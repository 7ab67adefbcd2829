"""Code patterns for rules: found in each file, then confirmed across the project."""

from __future__ import annotations

import builtins
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from sdscan.errors import ScanError, suggest
from sdscan.matching.conditions import Condition, Where
from sdscan.model.kinds import SCRIPTS, holds_python
from sdscan.model.names import Reference
from sdscan.model.places import Place
from sdscan.tuples import NamedTuple

if TYPE_CHECKING:
    from sdscan.languages.expr import Expr
    from sdscan.languages.script import Script
    from sdscan.matching.search import Fit
    from sdscan.matching.shapes import Shape
    from sdscan.semantic.project import Project


class Match(NamedTuple):
    """Code that has the form of a pattern. `Code.confirm` tells whether it means the same."""

    at: Place
    text: str
    subject: str  # for a report: the same however the code is formatted
    holes: Mapping[str, str]  # the text in each named hole
    replacement: str | None  # the `replace` text with its holes filled
    names: tuple[tuple[str, Reference], ...]  # each must mean that dotted name
    typed: tuple[tuple[str, Reference], ...]  # each must have a type that this hole allows


class Code:
    """Patterns with holes: `?` is any expression, `?name` a named one, `...` any arguments.

    Yield `find(source)` from `collect`, and pass those facts to `confirm` in `check_project`.
    """

    def __init__(
        self, *patterns: str, where: Mapping[str, Any] | None = None, replace: str = ""
    ) -> None:
        self._patterns = tuple(map(_with_plain_spaces, patterns))
        self._where = where if isinstance(where, Where) else Where.from_toml(where or {}, "`where`")
        self._replace = _with_plain_spaces(replace)
        self._read: dict[tuple[str, str], Shape | ScanError] = {}

    def _shape(self, text: str, language: str) -> Shape | ScanError:
        if (key := (text, "gdscript" if language == "gdscript" else "python")) not in self._read:
            from sdscan.matching.shapes import read_shape

            try:
                self._read[key] = read_shape(*key)
            except ScanError as error:
                self._read[key] = error
        return self._read[key]

    def _readable(self, text: str, languages: Iterable[str]) -> Shape:
        """In the first of `languages` that can read it."""
        faults = []
        for language in sorted(languages):
            if not isinstance(shape := self._shape(text, language), ScanError):
                return shape
            faults.append(shape)
        raise ScanError(f"the pattern `{text}` is not valid: {faults[0]}")

    def verify(self, languages: Iterable[str] = SCRIPTS) -> None:
        """Raise `ScanError` unless each pattern parses in one of `languages`, with its holes."""
        from sdscan.matching.shapes import holes_of

        holes = {text: holes_of(self._readable(text, languages)) for text in self._patterns}
        known = set[str]().union(*holes.values())
        for name, condition in self._where.items():
            if name not in known:
                raise ScanError(f"`where.{name}`: no pattern has `?{name}`.{suggest(name, known)}")
            if not condition:
                raise ScanError(f"`where.{name}` asks nothing")
        if self._replace:
            self._verify_replacement(self._readable(self._replace, languages), holes)

    def _verify_replacement(self, shape: Shape, holes: Mapping[str, set[str]]) -> None:
        from sdscan.matching.shapes import HOLE, HOLES, holes_of

        if any(found[0] == HOLE for found in HOLES.finditer(self._replace)):
            raise ScanError("each `?` in `replace` needs a name")
        for text, filled in holes.items():
            for name in sorted(holes_of(shape) - filled):
                raise ScanError(f"`replace` uses the hole `{name}`, which `{text}` lacks")

    def names(self) -> list[str]:
        """The dotted names that its GDScript patterns spell out, and the types that it asks for."""
        from sdscan.matching.shapes import DOTTED

        shapes = (self._shape(text, "gdscript") for text in self._patterns)
        parts = (p for shape in shapes if not isinstance(shape, ScanError) for p in shape.walk())
        types = (name for condition in self._where.values() for name in condition.type)
        return [*(part.token.value for part in parts if part.token.kind == DOTTED), *types]

    def find(self, source: Script) -> Iterator[Match]:
        """The file stage. A pattern that is not valid in the source's language finds nothing."""
        from sdscan.matching.search import search

        for text in self._patterns:
            if not isinstance(shape := self._shape(text, source.language), ScanError):
                for found, fit in search(source, shape):
                    if self._holds(source, fit) and _is_a_use(source, found):
                        yield self._match(source, found, fit)
            else:
                self._readable(text, SCRIPTS)  # it raises if no language can read it

    def _holds(self, source: Script, fit: Fit) -> bool:
        for name, condition in self._where.items():
            if code := fit.holes.get(name):
                value = source.string_value(code)
                is_met = _is_met(condition, source.text(code) if value is None else value)
                if not is_met or (condition.literal and code.kind != "literal"):
                    return False
            elif name in fit.words and not _is_met(condition, fit.words[name]):
                return False
        return True

    def _match(self, source: Script, found: Expr, fit: Fit) -> Match:
        from sdscan.matching.rewriting import rewritten

        shape = self._shape(self._replace, source.language) if self._replace else None
        typed = (name for name in fit.holes if name in self._where and self._where[name].type)
        return Match(
            at=source.place(found),
            text=source.text(found),
            subject=source.subject(found),
            holes={name: source.text(code) for name, code in fit.holes.items()} | dict(fit.words),
            replacement=rewritten(source, found, fit, self._replace, shape)
            if shape and not isinstance(shape, ScanError)
            else None,
            names=tuple((dotted, _reference(source, code)) for dotted, code in fit.names),
            typed=tuple((name, source.reference(fit.holes[name])) for name in typed),
        )

    def confirm(self, project: Project, matches: Iterable[Match]) -> Iterator[Match]:
        """The project stage: those whose names and types are the pattern's, each place once."""
        seen: set[Place] = set()
        for match in matches:
            if (
                match.at not in seen
                and all(_means(project, *each) for each in match.names)
                and all(_has_type(project, r, self._where[hole].type) for hole, r in match.typed)
            ):
                seen.add(match.at)
                yield match


def _with_plain_spaces(text: str) -> str:
    """Pasting and Chinese input methods leave other spaces. Those in a string are meant."""
    odd_or_quoted = r"""[\xa0\u3000]|("[^"]*"|'[^']*')"""
    return text if text.isascii() else re.sub(odd_or_quoted, lambda found: found[1] or " ", text)


def _is_met(condition: Condition, text: str) -> bool:
    if condition.not_matches and condition.not_matches.search(text):
        return False
    return not condition.matches or bool(condition.matches.search(text))


def _is_a_use(source: Script, found: Expr) -> bool:
    return found.kind != "name" or source.role_of(found.node, found.end_byte) is not None


def _reference(source: Script, code: Expr) -> Reference:
    reference = source.reference(code)
    return reference._replace(role="call") if code.followed_by("call") else reference


def _means(project: Project, dotted: str, reference: Reference) -> bool:
    """A name of the project's own also matches as written, unless it hides a well-known one."""
    meaning, word = project.resolve(reference), dotted.partition(".")[0]
    if dotted in meaning.spellings or reference.name != dotted:
        return dotted in meaning.spellings
    if holds_python(reference.at.file):
        return not (hasattr(builtins, word) or word in sys.stdlib_module_names)
    return not (meaning.kind == "variable" and word[0].isupper() and not word.isupper())


def _has_type(project: Project, reference: Reference, wanted: Iterable[str]) -> bool:
    found = project.type_of(reference)
    if not found or found.kind != "instance":
        return False
    return any(found.name == name or project.is_a(found, name) for name in wanted)
