"""A Ren'Py script."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING

from sdscan.languages.lazy import cached_property
from sdscan.languages.lexical import blank, inside_quotes, word_offsets
from sdscan.languages.parsing import Repair, first_error
from sdscan.languages.python.script import Python
from sdscan.languages.renpy.flow import Flow
from sdscan.languages.renpy.lines import LEXICON, LineReader, Statement
from sdscan.languages.renpy.reader import Reader
from sdscan.languages.renpy.spaces import is_skipped, touches_word, wide_spaces
from sdscan.languages.script import Script
from sdscan.languages.structure import Block, Call, Declaration, Scope, Unread
from sdscan.languages.walk import add_lambdas, walk
from sdscan.model.names import Origin, Reference, Role
from sdscan.model.places import Span
from sdscan.model.summaries import ClassSummary, Member, ScriptSummary
from sdscan.model.terms import step

if TYPE_CHECKING:
    from tree_sitter import Node

    from sdscan.languages.expr import Expr
    from sdscan.languages.renpy.reading import Reading
    from sdscan.languages.renpy.shown import Shown
    from sdscan.languages.renpy.slips import Slip
    from sdscan.languages.renpy.strict import Strict

_TRANSFERS: dict[str, Origin] = {
    "jump": "label",
    "call": "label",
    "show screen": "screen",
    "call screen": "screen",
    "use": "screen",
}
_WORDS = re.compile(rb"(?:init\b\s*+[-+\d]*+\s*+)?((?:[\w\x80-\xff]++\s*+){1,8})")
_PLAIN_NAME = re.compile(rb"[A-Za-z_][\w.]*+(?<!\.)")
_LITERAL = re.compile(
    rb"""True|False|None|-?(?:0|[1-9]\d*+)(?:\.\d++)?|"[^"\\\n]*+"|'[^'\\\n]*+\'"""
)
_SPLIT_OCTAL = Repair(
    "`0 7`, which Ren'Py 8 takes for an octal number of Python 2",
    rb"(?<![\w.])0(?=[ \t]++[0-7]++(?![\w.]))",
    b" ",
)
_NO_SPACE = re.compile(rb"\S")
_OF_LAYOUT = ("block", "branch", "indent")
_start_of = attrgetter("start_byte")
_SCRIPT_IN_PYTHON = re.compile(rb'(?ms)^("""renpy[^\n]*+)(.*?)(^"""[ \t]*+$|\Z)')


class RenPy(Python):
    """A Ren'Py script: its statements, and the Python in them."""

    lexicon = LEXICON

    @cached_property
    def _islands(self) -> list[re.Match[bytes]]:
        """The stretches of script in a `_ren.py` file."""
        return list(_SCRIPT_IN_PYTHON.finditer(self.data)) if self.path.endswith(".py") else []

    @cached_property
    def _unmarked(self) -> bytes:
        marks = (Span(*island.span(group)) for island in self._islands for group in (1, 3))
        return blank(self.data, marks)

    @cached_property
    def comments(self) -> Sequence[Span]:
        return LEXICON.comments(self._unmarked)

    @cached_property
    def _uncommented(self) -> bytes:
        return blank(self._unmarked, self.comments)

    @cached_property
    def _wide_spaces(self) -> list[Span]:
        return wide_spaces(self._uncommented)

    @cached_property
    def code(self) -> bytes:
        spaces = [at for at in self._wide_spaces if is_skipped(self._uncommented, at)]
        return blank(self._uncommented, spaces) if spaces else self._uncommented

    @cached_property
    def _joined(self) -> bytes:
        """A backslash at the end of a line is a space, wherever in a statement it stands."""
        return self.code.replace(b"\\\n", b"  ")

    @cached_property
    def _line_reader(self) -> LineReader:
        return LineReader(self.code)

    @cached_property
    def _reading(self) -> Reader:
        root, size = Scope("file", "", Span(0, len(self.data)), Span(0, 0)), len(self.data)
        reader = Reader(self._joined, root)
        parts = [Span(*island.span(2)) for island in self._islands]
        if not self.path.endswith(".py"):
            parts = [Span(0, size)]
        elif not parts:
            reader.add_python(Span(0, size), None)
        top = []
        for part, following in zip(parts, [*self._islands[1:], None], strict=False):
            reader.read(lines := self._line_reader.read(part))
            top += lines
            reader.island_ends.update(reader.statements[-1:] if self._islands else ())
            python = Span(part.end_byte, following.start() if following else size)
            reader.add_python(python, reader.statements[-1] if lines else None)
        reader.top = top
        reader.flow = Flow(self.code, root, reader.statements)
        reader.flow.add_file(top)
        reader.pieces.sort(key=lambda piece: piece.at)
        return reader

    @property
    def statements(self) -> list[Statement]:
        """Every logical line outside Python blocks, in order."""
        return self._reading.statements

    @cached_property
    def _strict(self) -> Strict:
        from sdscan.languages.renpy.strict import Strict

        strict = Strict(self._joined, self.is_python, self._assigns, self._reading.island_ends)
        strict.read(self._reading.top)
        return strict

    def is_python(self, at: Span) -> bool:
        """Whether a part or a field is one expression."""
        if _PLAIN_NAME.fullmatch(self.code, *at):
            return True
        tree = self._tree(at)
        if tree.has_error:  # the engine lets a string span lines, and the grammar does not
            return any(b"\n" in each[0] for each in LEXICON.string.finditer(self.code, *at))
        return tree.named_child_count == 1

    def _assigns(self, at: Span) -> bool:
        """The grammar takes `a = 1` and `a: b` where Python wants an expression."""
        statement = self._tree(at).named_child(0)
        first = statement.named_child(0) if statement and statement.named_child_count else None
        return bool(first and first.type.endswith("assignment"))

    @property
    def readings(self) -> list[Reading]:
        """The statements that the engine takes, each with its parts."""
        return self._strict.readings

    def statements_of(self, *kinds: str) -> list[Statement]:
        """Those of `statements` that have one of `kinds`, in order."""
        found = [line for kind in kinds for line in self._by_kind.get(kind, ())]
        return sorted(found, key=_start_of) if len(kinds) > 1 else found

    @cached_property
    def _by_kind(self) -> dict[str, list[Statement]]:
        by_kind = defaultdict[str, list[Statement]](list)
        for line in self.statements:
            by_kind[line.kind].append(line)
        return by_kind

    def readings_of(self, *keywords: str) -> list[Reading]:
        """Those of `readings` that have one of `keywords`, in order."""
        found = [each for word in keywords for each in self._strict.by_keyword.get(word, ())]
        return sorted(found, key=lambda each: each.line.start_byte)

    @cached_property
    def shown(self) -> list[Shown]:
        """The dialogue, choices, literal text of screens and translations that hold markup."""
        from sdscan.languages.renpy.shown import marked_up

        return list(marked_up(self.code, self.readings))

    def items_in(self, brackets: Span) -> list[Span]:
        """The arguments or parameters in a part."""
        from sdscan.languages.renpy.cursor import items_in

        return items_in(self.code, brackets)

    def expression_in(self, at: Span) -> Expr | None:
        """The expression that a part is."""
        statement = self._tree(at).named_child(0)
        is_one = statement and statement.named_child_count == 1
        return self.expression(statement.named_children[0]) if statement and is_one else None

    def lines_before(self, label: Statement) -> list[Statement] | None:
        """Those since the last label that run on into a label or menu; `None` if nothing does."""
        return self._reading.flow.lines_before(label)

    def is_dead(self, line: Statement) -> bool:
        """Whether a `jump` or a `return` stands between a line and the last label."""
        return line in self._reading.flow.dead

    def runs_at_init(self, offset: int) -> bool:
        """Whether the code at an offset runs at start-up, and not in play."""
        line = self._last_begun(offset)
        while line and not self._reading.flow.runs_at_init(line):
            line = line.parent
        return line is not None

    def slips(self) -> list[Slip]:
        """What the engine would refuse, in order, unless the game's own statements take it.

        A slip of the kind `space` is refused by only some versions, and a `conflict` only in a
        game that sets `config.check_conflicting_properties`.
        """
        from sdscan.languages.renpy.characters import stray_characters, uneven_indents

        if self.path.endswith(".py") and not self._islands:
            return []
        found = [*uneven_indents(self._reading.top), *self._strict.slips]
        found += self._space_slips(is_askew=any(slip.kind in _OF_LAYOUT for slip in found))
        if self._line_reader.has_strays or self._islands or b"\t" in self.code:
            start = self._islands[0].start() if self._islands else 0
            found[:0] = stray_characters(self.code, start)
        if self._line_reader.wide_indents or any(slip.kind == "tab" for slip in found):
            found = [slip for slip in found if slip.kind not in _OF_LAYOUT]  # they are the cause
        return sorted(dict.fromkeys(found), key=lambda slip: slip.at)

    def _space_slips(self, *, is_askew: bool) -> Iterator[Slip]:
        from sdscan.languages.renpy.slips import wide_space

        for at in self._wide_spaces:
            line = self._last_begun(at.start_byte)
            if self._is_amid_python(at, line):
                yield wide_space(at, line, is_refused=True)
            elif is_skipped(self._uncommented, at):
                spoils_word = touches_word(self.code, at) and not (line and line.kind == "say")
                yield wide_space(at, line, is_refused=spoils_word)
        for at in self._line_reader.wide_indents:
            yield wide_space(at, None, is_refused=is_askew)

    def _is_amid_python(self, at: Span, statement: Statement | None) -> bool:
        """The engine strips the ends of a piece, and drops its empty lines."""
        index = bisect_right(self._pieces, at.start_byte, key=_start_of) - 1
        if index < 0 or not (piece := self._reading.pieces[index]).strict:
            return False
        end = piece.at.end_byte
        if statement and statement.kind == "$":
            if at.start_byte == piece.at.start_byte:
                return False
            end = min(end, statement.end_byte)
        line = self.line_span(self.line_at(at.start_byte))
        return at.end_byte < end and bool(_NO_SPACE.search(self.code, *line))

    def unknown_around(self, offset: int) -> str:
        """The first words of the outermost statement around an offset that Ren'Py does not have."""
        words, unknown = "", self._strict.unknown
        line = self._last_begun(offset) if unknown else None
        while line:
            if line in unknown and line.end_byte <= offset:
                words = self.first_words(line)
            line = line.parent
        return words

    def first_words(self, line: Statement) -> str:
        """As far as the name of a statement could reach."""
        words = _WORDS.match(self.code, line.start_byte, line.end_byte)
        return " ".join(words[1].decode(errors="replace").split()) if words else "?"

    def opening_words(self, offset: int) -> str:
        """The `first_words` of the statement at an offset; in a screen or ATL, of its header."""
        line = self.statement_at(offset)
        while line and line.context != "script":
            line = line.parent
        return self.first_words(line) if line else ""

    def statement_at(self, offset: int) -> Statement | None:
        """The logical line that holds an offset."""
        line = self._last_begun(offset)
        return line if line and offset < line.end_byte else None

    def _last_begun(self, offset: int) -> Statement | None:
        index = bisect_right(self.statements, offset, key=_start_of) - 1
        return self.statements[index] if index >= 0 else None

    def strings_beside(self, word: str) -> Iterator[str]:
        """The string literals in each call, Python statement or `define` that holds `word`."""
        is_there = word.encode() in self.python_text or word in self._defined_names
        for start in word_offsets(self.code, word.encode()) if is_there else ():
            node = self.node_at(start, start + 1)
            while (
                node
                and node.parent
                and "statement" not in node.type
                and self.kind_of(node) != "call"
            ):
                node = node.parent
            line = self.statement_at(start)
            if around := node or (line if line and line.kind in ("define", "amend") else None):
                first = bisect_right(self.strings, (around.start_byte,))
                yield from map(
                    self.text, self.strings[first : bisect_right(self.strings, (around.end_byte,))]
                )

    def close(self) -> None:
        for line in self.statements if "_reading" in vars(self) else ():
            line.parent = None
        super().close()

    def header(self) -> list[Span]:
        end = self.statements[0].start_byte if self.statements else len(self.data)
        found = [comment for comment in self.comments if comment.start_byte < end]
        if self.path.endswith(".py"):
            preamble = self._islands[0].start() if self._islands else end
            found += Python(self.path, "python", self.data[:preamble]).header()
        return sorted(set(found))

    def _fields(self) -> list[Span]:
        return [*super()._fields(), *self._reading.fields]

    @cached_property
    def root(self) -> Scope:
        root = self._reading.root
        for piece in self._reading.pieces:
            if piece.scope:
                tree = self._tree(piece.at)
                walk(self, Block(piece.scope, "body", tree, tree, 0))
        add_lambdas(self, root)
        return root

    @cached_property
    def _parsed(self) -> dict[Span, Node]:
        return {}

    def _tree(self, piece: Span) -> Node:
        if piece not in self._parsed:
            self._parsed[piece] = self.parse(piece)
        return self._parsed[piece]

    @cached_property
    def _pieces(self) -> list[Span]:
        return [piece.at for piece in self._reading.pieces]

    @cached_property
    def trees(self) -> list[Node]:
        return [self._tree(piece) for piece in self.code_spans()]

    def code_spans(self) -> Sequence[Span]:
        return self._code_spans

    @cached_property
    def _code_spans(self) -> list[Span]:
        return sorted([*self._pieces, *self._reading.fields])

    @cached_property
    def python_text(self) -> bytes:
        """Its `code_spans`, joined by line breaks. Searching this spares the dialogue."""
        return b"\n".join(self.code[start:end] for start, end in self.code_spans())

    @cached_property
    def _defined_names(self) -> str:
        return " ".join(line.name for line in self.statements_of("define", "amend"))

    def words(self, word: str) -> Iterator[tuple[Span, Node]]:
        return super().words(word) if word.encode() in self.python_text else iter(())

    def calls(self, *names: str, where: Callable[[Span], bool] = bool) -> list[Call]:
        return super().calls(
            *(name for name in names if name.encode() in self.python_text), where=where
        )

    def node_at(self, start: int, end: int) -> Node | None:
        # A field lies inside a string, which may itself lie inside a piece.
        for pieces in (self._reading.fields, self._pieces):
            index = bisect_right(pieces, (start, len(self.data) + 1)) - 1
            if index >= 0 and end <= pieces[index].end_byte:
                return self._tree(pieces[index]).named_descendant_for_byte_range(start, end)
        return None

    def _parse_repaired(self, part: Span | None) -> Node | None:
        """Only that part, since the rest is no Python."""
        start, end = part or Span(0, len(self.data))
        repaired = _SPLIT_OCTAL.apply(self.grammar.repaired(self._checked_input[start:end]))
        code = self._checked_input[:start] + repaired
        return None if (tree := self._parse_code(code, part)).has_error else tree

    @cached_property
    def unread(self) -> list[Unread]:
        reader = self._reading
        unread = [Unread(at, at, "a bracket is never closed") for at in self._line_reader.unclosed]
        if last := self._open_string():
            unread.append(Unread(last, last, "a string is never closed"))
        compiled = (piece.at for piece in reader.pieces if piece.strict)
        trees = (self._tree(at) for at in compiled if not _LITERAL.fullmatch(self.code, *at))
        cause = "the grammar does not know this Python"
        broken = [Unread(first_error(tree), tree, cause) for tree in trees if tree.has_error]
        return self.conflict() or unread or broken

    def _open_string(self) -> Span | None:
        """One that is never closed takes the rest of the file, so it begins in the last line."""
        start = self.statements[-1].start_byte if self.statements else 0
        found = deque(LEXICON.string.finditer(self.code, start), maxlen=1)
        last = inside_quotes(self.data, Span(*found[0].span())) if found else None
        return last if last and last.end_byte >= len(self.data) else None

    def role_of(self, word: Node, end: int) -> Role | None:
        is_label = word.start_byte in self._reading.not_variables
        return None if is_label else super().role_of(word, end)

    def declare(self, scope: Scope) -> Iterator[Declaration]:
        yield from self._reading.locals.get(scope, ())
        yield from super().declare(scope)

    def visible_declaration(self, scope: Scope, name: str, offset: int) -> Declaration | None:
        found = super().visible_declaration(scope, name, offset)
        # The store is shared by all files, so only the project stage can say what is in it.
        return None if found and scope.kind == "store" and not found.visible else found

    def namespace_at(self, offset: int) -> str:
        stores = self._reading.stores
        return next((stores[s] for s in self.scope_at(offset).outwards() if s in stores), "")

    def aliases(self) -> None:
        return None

    def transfers(self) -> Sequence[Reference]:
        return [
            Reference(self.place(line.at), line.name, "call", _TRANSFERS[line.kind])
            for line in self.statements_of(*_TRANSFERS)
            if line.name and line.context in ("script", "screen")
        ]

    def member_at(self, offset: int) -> str:
        line = self.statement_at(offset)
        if line and line.kind in ("define", "default") and line.context == "script":
            return line.name
        named = (s for s in self.scope_at(offset).outwards() if s.kind in ("label", "screen"))
        if scope := next(named, None):
            return f"{scope.kind} {scope.name}"  # a variable may have the same name
        member, store = super().member_at(offset), self.namespace_at(offset)
        is_in_class = any(scope.kind == "class" for scope in self.scope_at(offset).outwards())
        return f"{store}.{member}" if store and member and not is_in_class else member

    def links(self) -> Sequence[Reference]:
        return Script.links(self)

    def summary(self) -> ScriptSummary:
        """As for Python, with each name behind its store."""
        summary = self._summary(self._defined, self._stored)
        return summary._replace(classes={**summary.classes, **self._class_summaries()})

    def untyped_summary(self) -> ScriptSummary:
        def stored(scope: Scope, declaration: Declaration) -> Member:
            kind = declaration.kind if declaration.kind in ("class", "function") else "variable"
            return Member("assigned" if scope.qualified else kind)

        return self._summary(lambda _: Member("variable"), stored)

    def _summary(
        self, defined: Callable[[Statement], Member], stored: Callable[[Scope, Declaration], Member]
    ) -> ScriptSummary:
        members = {
            line.name: defined(line)
            for line in self.statements_of("define", "default")
            if line.context == "script"
        }
        stars: dict[str, list[str]] = {}
        for scope in (scope for scope in self.scopes if scope.kind == "store"):
            store = self._reading.stores[scope]
            for name, found in self.declarations(scope).items():
                imports = [each for each in found if each.kind == "import"]
                qualified = f"{store}.{name}" if store else name
                is_open = qualified not in members or members[qualified].kind == "assigned"
                if name == "*":
                    stars.setdefault(store, []).extend(each.module for each in imports)
                elif imports:
                    members[qualified] = self._member(scope, imports[0])
                elif is_open and not found[0].visible:
                    members[qualified] = stored(scope, found[0])
        return ScriptSummary({"": ClassSummary((), members)}, stars, self._registered())

    def _defined(self, line: Statement) -> Member:
        """The story may give a `default` variable any other value."""
        piece = self._reading.values.get(line)
        if not (value := piece and self.expression_in(piece)):
            return Member("variable")
        term = self._term_reader().value(value)
        return Member("variable", term if line.kind == "define" else (*term, step("unsure")))

    def _stored(self, scope: Scope, declaration: Declaration) -> Member:
        if scope.qualified:
            return Member("assigned")
        member = self._member(scope, declaration)
        is_variable = member.kind == "variable" and not declaration.annotation
        return member._replace(term=(*member.term, step("unsure"))) if is_variable else member
