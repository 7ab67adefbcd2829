"""Says what each Ren'Py statement is and where its Python lies. No statement is ever refused."""

from __future__ import annotations

import re
from functools import lru_cache

from sdscan.languages.lexical import NAME, WORD
from sdscan.languages.renpy import expressions
from sdscan.languages.renpy.flow import Flow
from sdscan.languages.renpy.lines import Statement
from sdscan.languages.structure import Declaration, Scope
from sdscan.model.places import Span, as_span, span_of
from sdscan.model.renpy.properties import is_of_transforms, is_warper
from sdscan.tuples import NamedTuple

_DOTTED = rb"\.?%s(?:\.%s)*+" % (NAME, NAME)
_KEYWORD = re.compile(
    rb"(init\b(?:\s*[-+]?\d++)?\s*+)?"
    rb"(\$|(?:call|show|hide)\s++screen(?![\w\x80-\xff])|%s)?\s*+" % WORD
)
_NAME = re.compile(_DOTTED)
_BARE = re.compile(NAME)
_ASSIGNED = re.compile(rb"(?s)(?:[-+]?\d++\s++)?(%s)\s*+(\[.*?\]\s*+)?([+|]?=)\s*+" % _DOTTED)
_IMAGE = re.compile(rb"([^=:\"'(]*?)\s*+(?:(=)\s*+|:|\Z)")
_PYTHON = re.compile(rb"(early\b\s*+)?(hide\b\s*+)?(?:in\s++(%s)\s*+)?:" % _DOTTED)
_TRANSLATED = re.compile(rb"%s\s++(strings\s*:|python\b\s*+|style\b)?" % WORD)
_SAY = re.compile(rb"((?:[-@.\w\x80-\xff]++\s*+)*+)[\"'`]")
_PLAIN_CHOICE = re.compile(rb'"[^"\\]*+":')
_QUOTED_TARGET = re.compile(rb"expression\s++([\"'])(?!\.)(%s)\1\s*+(?:\Z|pass\b|from\b)" % _DOTTED)
_SHOWN_TEXT = re.compile(rb"v?text\s++(?!(?:as|at|behind|onlayer|with|zorder)\b)(%s)" % _DOTTED)
_INDEX = re.compile(rb"(?<=[\w)\x80-\xff])\s++index\s++(?=\S)")
_FROM = re.compile(rb"\sfrom\s++(%s)\Z" % _DOTTED)

_VALUE_CLAUSES = frozenset(
    b"at eval expression fadein fadeout if index pass run volume with zorder".split()
)
_TAKES_VALUE = frozenset({"pause", "play", "queue", "return", "set", "voice", "window", "with"})
_SHOWS = frozenset({"camera", "hide", "scene", "show"})
_PLAIN = frozenset({"pass", "rpy", "testcase", "testsuite"})
_BLOCK_CONTEXTS = {
    "image": "atl", "transform": "atl", "style": "style", "layeredimage": "layers",
    "screen": "screen", "testcase": "test", "testsuite": "test",
} | dict.fromkeys(_SHOWS, "atl")  # fmt: skip
_KEEP_KIND_AFTER_INIT = ("default", "define", "image", "label", "screen", "transform")
_TAKE_A_VALUE_ALONE = "at choice contains function image repeat time when".split()
_CONDITIONS = frozenset({"if", "elif", "else", "while", "showif"})
_KEYWORDS = frozenset(
    "$ call default define jump label menu nvl python stop translate".split()
).union(
    _TAKES_VALUE,
    _PLAIN,
    _BLOCK_CONTEXTS,
    _CONDITIONS,
    ("call screen", "hide screen", "show screen"),
)


class Piece(NamedTuple):
    """A stretch of Python."""

    at: Span
    strict: bool  # Ren'Py compiles exactly this, so a parse error means that it is unread
    scope: Scope | None = None  # for statements; an expression has none


class _Around(NamedTuple):
    context: str
    scope: Scope
    label: str  # the global label that `.local` names belong to
    strict: bool  # false inside a creator-defined statement, whose syntax is its own

    def within(self, context: str) -> _Around:
        return self if context == self.context else self._replace(context=context)


class Reader:
    def __init__(self, code: bytes, root: Scope) -> None:
        self._code = code
        self.root = root
        self.statements: list[Statement] = []
        self.flow = Flow(code, root, [])
        self.top: list[Statement] = []
        self.island_ends: set[Statement] = set()  # in a `_ren.py` file, Python follows these
        self.pieces: list[Piece] = []
        self.values: dict[Statement, Span] = {}  # of each `define` and `default`
        self.fields: list[Span] = []
        self.not_variables: set[int] = set()  # label and screen names that parse as callees
        self.stores: dict[Scope, str] = {}
        self.locals: dict[Scope, list[Declaration]] = {}

    def read(self, lines: list[Statement]) -> None:
        self._read_block(lines, _Around("script", self.root, "", strict=True))

    def add_python(self, at: Span, header: Statement | None) -> None:
        """Python that stands apart from its `python:` line, as in a `_ren.py` file."""
        form = (
            header and header.kind == "python" and _PYTHON.match(self._code, header.at.start_byte)
        )
        self._add_statements(at, _Around("script", self.root, "", strict=True), form or None)

    def _read_block(self, lines: list[Statement], around: _Around) -> None:
        for line in lines:
            line.context = around.context
            self.statements.append(line)
            inside = self._read_line(line, around)
            if inside and line.kind in ("label", "menu") and around.context == "script":
                around = around._replace(label=inside.label)
            if inside and line.children:
                self._read_block(line.children, inside)

    def _read_line(self, line: Statement, around: _Around) -> _Around | None:
        """Classify `line`, and return what its block is, unless that is Python."""
        head = _KEYWORD.match(self._code, line.start_byte, line.end_byte)
        assert head
        line.kind = keyword = _kind_of(head[2])
        if around.context == "script" and keyword not in _KEYWORDS and not head[1]:
            return self._read_say(line, around)
        if around.context == "strings" and keyword in ("old", "new"):
            if keyword == "new":
                self._add_fields(line)
            return around
        rest = as_span((head.end(), line.end_byte))
        if self._read_python(line, rest, around):
            return None
        if keyword in _CONDITIONS:
            condition = Span(rest.start_byte, expressions.header_end(self._code, rest))
            if around.context in ("script", "screen"):
                self._add(condition, strict=around.strict)
            else:
                self._add_clauses(condition, positional=around.context != "test")
            return around
        if around.context != "script":
            return self._read_property_line(line, rest, around)
        inside = self._read_script_line(line, rest, around)
        if head[1] and line.kind not in _KEEP_KIND_AFTER_INIT:
            line.kind, inside = "init", inside._replace(strict=around.strict)
        return inside

    def _read_python(self, line: Statement, rest: Span, around: _Around) -> bool:
        if line.kind == "$":
            self._add_statements(rest, around, None)
            return True
        start = rest.start_byte
        if line.kind == "translate" and (what := _TRANSLATED.match(self._code, *rest)):
            start = what.end() if (what[1] or b"").startswith(b"python") else line.end_byte
        elif line.kind != "python":
            return False
        if not (form := _PYTHON.fullmatch(self._code, start, line.end_byte)):
            return False
        line.kind, line.at = "python", as_span(form.span())
        if line.children:
            first = self._code.rfind(b"\n", 0, line.children[0].start_byte) + 1
            self._add_statements(Span(first, line.block_end), around, form)
        return True

    def _read_script_line(self, line: Statement, rest: Span, around: _Around) -> _Around:
        kind = line.kind
        if kind in ("label", "menu", "screen"):
            return self._read_definition(line, rest, around)
        if kind in ("jump", "call") or kind.endswith(" screen"):
            self._read_target(line, rest, around)
        elif kind in ("define", "default") and not line.children:
            self._read_assignment(line, rest, around)
        elif kind in ("image", "transform", "layeredimage"):
            self._read_displayable(line, rest, around)
        elif kind == "translate":
            what = _TRANSLATED.match(self._code, *rest)
            block = ((what and what[1]) or b"script").rstrip(b": ").decode()
            return around.within(block)
        elif kind in _TAKES_VALUE or kind == "style":
            self._add_clauses(rest, positional=kind != "style")
        elif kind in _SHOWS or kind in ("nvl", "stop"):
            self._read_show(line, rest)
        elif kind not in _PLAIN:
            return self._read_say(line, around)
        return around.within(_BLOCK_CONTEXTS.get(kind, "script"))

    def _read_show(self, line: Statement, rest: Span) -> None:
        self._add_after(rest, _VALUE_CLAUSES, calls=line.kind == "nvl")
        if text := _SHOWN_TEXT.match(self._code, *rest):
            self._add(as_span(text.span(1)))
        self.fields += expressions.interpolations(self._code, rest)

    def _read_displayable(self, line: Statement, rest: Span, around: _Around) -> None:
        if line.kind == "transform":
            self._read_signature(line, rest, None)
        elif image := _IMAGE.match(self._code, *rest):
            line.name, line.at = self._text(as_span(image.span(1))), as_span(image.span(1))
            self._add(Span(image.end(), rest.end_byte), strict=around.strict and bool(image[2]))
            self.fields += expressions.interpolations(self._code, rest)

    def _read_definition(self, line: Statement, rest: Span, around: _Around) -> _Around:
        """A label, menu or screen. The first two set the current global label."""
        scope = around.scope
        if line.kind != "menu":
            scope = Scope(line.kind, "", Span(line.start_byte, line.block_end), rest, scope)
        self._read_signature(line, rest, scope)
        if line.kind == "screen":
            self._add_clauses(Span(line.at.end_byte, line.end_byte), positional=False)
            around = around._replace(context="screen")
        elif line.name.startswith("."):
            line.name = around.label + line.name
        elif line.name:
            around = around._replace(label=line.name.partition(".")[0])
        if scope is not around.scope:
            scope.name, scope.qualified, scope.at = line.name, line.name, line.at
        return around._replace(scope=scope)

    def _read_signature(self, line: Statement, rest: Span, scope: Scope | None) -> None:
        """A name, and the parameters (with `scope`) or arguments in brackets after it."""
        if name := _NAME.match(self._code, *rest):
            line.name, line.at = name[0].decode(), as_span(name.span())
        after = Span(name.end() if name else rest.start_byte, rest.end_byte)
        if self._bytes(after).lstrip().startswith(b"("):
            brackets = expressions.simple_expressions(self._code, after)[0]
            callee = line.at.end_byte - len(line.name.rpartition(".")[2].encode())
            callee = callee if name else line.start_byte
            self.not_variables.add(callee)
            self._add(Span(callee, brackets.end_byte))
            for at in expressions.parameter_names(self._code, brackets):
                if scope and line.kind != "menu":
                    self._declare(scope, at, "parameter")

    def _read_target(self, line: Statement, rest: Span, around: _Around) -> None:
        first = _NAME.match(self._code, *rest)
        if first and first[0] != b"expression":
            self._read_signature(line, rest, None)
            line.name = around.label + line.name if line.name.startswith(".") else line.name
        elif quoted := _QUOTED_TARGET.match(self._code, *rest):
            line.at = as_span(quoted.span(2))
            line.name = self._text(line.at)
        self._add_after(rest, _VALUE_CLAUSES)
        if line.kind == "call" and (resumed := _FROM.search(self._code, *rest)):
            label = Statement(*resumed.span(1), line.indent)
            name = resumed[1].decode()
            label.kind, label.parent = "from", line
            label.name = around.label + name if name.startswith(".") else name
            self.statements.append(label)

    def _read_assignment(self, line: Statement, rest: Span, around: _Around) -> None:
        if not (form := _ASSIGNED.match(self._code, *rest)):
            line.kind = "unknown"  # a creator-defined statement can begin with these words too
            self._add_after(rest, calls=True)
            return
        line.name, line.at = form[1].decode().removeprefix("store."), as_span(form.span(1))
        if form[2] or form[3] != b"=":
            line.kind = "amend"
        if form[2]:
            self._add(as_span(form.span(2)))
        if form.end() < rest.end_byte:
            self.values[line] = Span(form.end(), rest.end_byte)
            self._add(self.values[line], strict=around.strict)

    def _read_say(self, line: Statement, around: _Around) -> _Around:
        whole = line.at
        say = _SAY.match(self._code, line.start_byte, line.end_byte)
        self._add_fields(line)
        if say and not line.children:
            line.kind, line.name = "say", say[1].decode().strip()
            # Most lines end with their text, and then hold no other Python.
            if self._code[line.end_byte - 1] not in b"\"'`":
                self._add_after(whole, _VALUE_CLAUSES, calls=True)
        elif say and not say[1] and line.parent and line.parent.kind in ("menu", *_CONDITIONS):
            line.kind = "choice"
            if _PLAIN_CHOICE.fullmatch(self._code, *whole):
                return around
            parts = expressions.simple_expressions(self._code, whole)
            condition = next((p for p in parts if self._bytes(p).startswith(b"if")), None)
            self._add_after(
                Span(whole.start_byte, condition.start_byte if condition else whole.end_byte),
                calls=True,
            )
            if condition:
                line.name = "if"
                self._add(
                    Span(condition.start_byte + len("if"), line.end_byte - len(":")),
                    strict=around.strict,
                )
        else:
            line.kind = "unknown"
            self._add_after(whole, calls=True)
            return around._replace(strict=False)
        return around

    def _read_property_line(self, line: Statement, rest: Span, around: _Around) -> _Around:
        """A line of a screen, of ATL, or of a style, layered image, test or string table."""
        whole = Span(line.start_byte, line.end_byte)
        if line.kind != "old":
            self._add_fields(line)
        if around.context == "screen" and line.kind == "default":
            self._read_assignment(line, rest, around)
            self._declare(around.scope, line.at, "variable")
        elif around.context == "screen" and line.kind == "use":
            self._read_target(line, rest, around)
        elif around.context == "screen" and line.kind == "for":
            self._read_for(rest, around)
        elif around.context == "test":
            self._add_after(whole, _VALUE_CLAUSES, calls=True)
        elif around.context != "strings":
            is_spaced = self._code.endswith(b" ", 0, rest.start_byte)
            is_expression = not is_spaced and self._code.startswith((b"(", b"."), rest.start_byte)
            if around.context in ("atl", "layers") and self._is_lone_call(line.kind, rest):
                self._add(whole)
            else:
                self._add_clauses(whole if is_expression else rest, positional=True)
        return around

    def _is_lone_call(self, word: str, rest: Span) -> bool:
        """Such as `tint ("a.png")`, with or without the space."""
        if not self._code.startswith(b"(", rest.start_byte):
            return False
        is_keyword = word in _TAKE_A_VALUE_ALONE or is_of_transforms(word) or is_warper(word)
        return not is_keyword and len(expressions.simple_expressions(self._code, rest)) == 1

    def _read_for(self, rest: Span, around: _Around) -> None:
        end = expressions.header_end(self._code, rest)
        if split := re.compile(rb"\bin\b").search(self._code, rest.start_byte, end):
            index = _INDEX.search(self._code, rest.start_byte, split.start())
            for name in _BARE.finditer(self._code, rest.start_byte, (index or split).start()):
                self._declare(around.scope, as_span(name.span()), "loop")
            if index:
                self._add(Span(index.end(), split.start()))
            self._add(Span(split.end(), end), strict=around.strict)

    def _add_clauses(self, within: Span, *, positional: bool) -> None:
        """Values, then `keyword value` pairs. Counted from the end, every other is a keyword."""
        values, keyword_next = [], False
        for part in reversed(expressions.simple_expressions(self._code, within)):
            is_word = bool(_BARE.fullmatch(self._code, *part))
            if not (is_word and keyword_next) and (
                positional or self._code[part.start_byte] != ord("(")
            ):
                values.append(part)
            keyword_next = not (is_word and keyword_next)
        for value in reversed(values):
            self._add(value)

    def _add_after(
        self, within: Span, keywords: frozenset[bytes] = frozenset(), *, calls: bool = False
    ) -> None:
        """The value after each of `keywords` and, with `calls`, whatever holds a bracket."""
        before, written = Span(0, 0), self._bytes(within)
        if b"(" not in written and keywords.isdisjoint(_BARE.findall(written)):
            return
        for part in expressions.simple_expressions(self._code, within):
            text, keyword = self._bytes(part), self._bytes(before)
            if text.startswith(b"(") and keyword and (calls or keyword == b"pass"):
                self.not_variables.add(before.start_byte)
                if self.pieces and self.pieces[-1].at == before:
                    self.pieces.pop()
                self._add(Span(before.start_byte, part.end_byte))
            elif keyword in keywords or (calls and b"(" in text):
                self._add(part)
            before = part

    def _add_fields(self, line: Statement) -> None:
        if self._code.find(b"[", line.start_byte, line.end_byte) >= 0:
            self.fields += expressions.interpolations(self._code, span_of(line))

    def _add(self, at: Span, *, strict: bool = False) -> None:
        if self._bytes(at).strip():
            self.pieces.append(Piece(at, strict))

    def _add_statements(self, at: Span, around: _Around, form: re.Match[bytes] | None) -> None:
        if not self._bytes(at).strip():
            return
        scope = around.scope
        if around.context != "screen":
            scope = Scope("hidden" if form and form[2] else "store", "", at, at, scope)
            self.stores[scope] = ((form and form[3]) or b"").decode().removeprefix("store.")
        # The parser needs the newline that ends a block.
        line_end = self._code.find(b"\n", at.end_byte - 1) + 1 or len(self._code)
        self.pieces.append(Piece(Span(at.start_byte, line_end), around.strict, scope))

    def _declare(self, scope: Scope, at: Span, kind: str) -> None:
        self.locals.setdefault(scope, []).append(Declaration(self._text(at), kind, at))

    def _bytes(self, at: Span) -> bytes:
        return self._code[at.start_byte : at.end_byte]

    def _text(self, at: Span) -> str:
        return self._bytes(at).decode(errors="replace")


@lru_cache(maxsize=1 << 10)
def _kind_of(words: bytes | None) -> str:
    keyword = " ".join((words or b"unknown").decode(errors="replace").split())
    return keyword.lower() if keyword in ("IF", "ELIF", "ELSE") else keyword
