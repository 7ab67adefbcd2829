"""Ren'Py's flow as blocks of the shared model.

A label is no function: control runs into it and out of its end. So its statements join the block
around it, after a statement of the kind `label`, at which flow can always begin again.
"""

from __future__ import annotations

from sdscan.languages.renpy.lines import Statement
from sdscan.languages.structure import Block, Scope
from sdscan.model.places import Span

_INIT_TIME = frozenset(
    "amend default define image init layeredimage rpy screen style testcase testsuite "
    "transform translate".split()
)
_EXITS = ("jump", "return")
_HARMLESS_IF_DEAD = ("pass", "return")


class Flow:
    def __init__(self, code: bytes, root: Scope, statements: list[Statement]) -> None:
        self._code = code
        self._root = root
        self._resumed = {line.parent for line in statements if line.kind == "from"}
        self._labels: dict[Statement, tuple[Block, int]] = {}
        self.dead: set[Statement] = set()

    def lines_before(self, label: Statement) -> list[Statement] | None:
        """In a branch, what is above a label may be all that leads to the rest of the file."""
        block, index = self._labels.get(label, (None, 0))
        lines: list[Statement] = []
        while block and (index := index - 1) >= 0 and block.kinds[index] == "script":
            lines.append(block.statements[index])
        is_top = block is not None and block.statements[0] == Span(0, 0)
        return None if block and is_top and block.kinds[index] in _EXITS else lines[::-1]

    def add_file(self, lines: list[Statement]) -> None:
        block = self._block()
        self._append(block, Span(0, 0), "jump")  # nothing runs into the top of a file
        self._fill(block, lines)

    def _block(self) -> Block:
        return Block(self._root, "script", None, Span(0, 0), 0)

    def _fill(self, block: Block, lines: list[Statement]) -> Block:
        arms: list[Block] = []  # of the `if` that is being read
        for line in lines:
            if line.kind in ("label", "menu"):
                self._labels[line] = block, len(block.kinds)
            elif line.kind in ("jump", "call") and _ends(block):
                self.dead.add(line)
            if line.kind == "label":
                self._append(block, line, "label")
                self._fill(block, line.children)
            elif line.kind in ("if", "elif", "else"):
                if line.kind == "if":
                    arms = []
                    is_parse_time = self._code.startswith(b"IF", line.start_byte)
                    self._append(block, line, "label" if is_parse_time else "script")
                arms.append(self._fill(self._block(), line.children))
                self._join(block, line, arms, exhaustive=line.kind == "else")
            elif line.kind == "menu":
                self._add_menu(block, line)
            elif not self.runs_at_init(line):
                self._add_plain(block, line)
        return block

    def _add_menu(self, block: Block, menu: Statement) -> None:
        self._append(block, menu, "label" if menu.name else "script")
        choices = [line for line in menu.children if line.kind == "choice"]
        arms = [self._fill(self._block(), choice.children) for choice in choices]
        # A menu with no choice left to show is skipped.
        always_shown = any(not choice.name for choice in choices) and all(
            line.kind in ("choice", "say", "with") for line in menu.children
        )
        self._join(block, menu, arms, exhaustive=always_shown)

    def _join(self, block: Block, line: Statement, arms: list[Block], *, exhaustive: bool) -> None:
        if exhaustive and arms and all(_ends(arm) for arm in arms):
            self._append(block, line, "jump")
        elif any("label" in arm.kinds for arm in arms):
            self._append(block, line, "label")

    def _add_plain(self, block: Block, line: Statement) -> None:
        if line.kind == "unknown" or self._may_be_custom(block, line):
            self._append(block, line, "label")  # it may run at init time, or declare a label
        elif line.kind not in _HARMLESS_IF_DEAD or not _ends(block):
            self._append(block, line, line.kind if line.kind in _EXITS else "script")
        if line.kind == "while":
            self._join(block, line, [self._fill(self._block(), line.children)], exhaustive=False)
        if line in self._resumed:
            self._append(block, line, "label")

    def runs_at_init(self, line: Statement) -> bool:
        is_early = line.kind == "python" and self._code.startswith(b"early", line.at.start_byte)
        prefixed = self._code.startswith((b"init", b"translate"), line.start_byte)
        return line.kind in _INIT_TIME or is_early or (prefixed and line.kind in ("python", "$"))

    @staticmethod
    def _may_be_custom(block: Block, line: Statement) -> bool:
        """`word "text"` at the margin, after an indented block, is as likely a custom statement."""
        after_margin = bool(block.statements) and getattr(block.statements[-1], "indent", 1) == 0
        return line.kind == "say" and bool(line.name) and not line.indent and not after_margin

    @staticmethod
    def _append(block: Block, statement: Statement | Span, kind: str) -> None:
        block.statements.append(statement)
        block.kinds.append(kind)


def _ends(block: Block) -> bool:
    last = next((kind for kind in reversed(block.kinds) if kind != "script"), "")
    return last in _EXITS
