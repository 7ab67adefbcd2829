"""The rule `header`."""

import re
from collections.abc import Iterator

from sdscan import Example, Paths, Pattern, Report, Rule, Script, option

_NOT_PROSE = re.compile(
    r"#!|#\s*(?:end)?region\b|#.*\bcoding[:=]|#+\s*(?:sdscan|gdstyle|ruff|mypy):"
)
_TEMPLATE = (
    r"#+\s*(?:Called when the node enters the scene tree for the first time|Called every frame\. "
    r"'delta'|Declare member variables here\. Examples|Replace with function body|meta-\w+:)"
)
_CODE = r"""(?x) \#+ \s* (?: @\w+(?:\(.*\))?\s* )* (?:
      (?:static\s+)? (?:var|const|define|default) \s+ [\w.]+ \s* (?::\s*[\w.\[\]]*\s*)? (?:=.*)?
    | (?:static\s+|async\s+)? (?:func|def) \s+ \w+ \s* \( .*
    | (?:extends|class_name|signal|import) \s+ [\w."/:]+ (?:\(.*\))?
    | (?:class|label) \s+ \w+ (?:\(.*\))? :
    | from \s+ [\w.]+ \s+ import \s .*
    | (?:if|elif|for|while|match) \s .* [=<>()_.] .* :
    | [$%]? [\w./\[\]]+ (?: \(.*\) | \s* [-+*/]?= \s* \S+ )
    | pass | else: | return (?:\s+\S+)? | @\w+
) \s* $"""
_QUOTES = re.compile(r"""\A[rRuU]?("{3}|'{3}|"|')|("{3}|'{3}|"|')\Z""")


class Header(Rule):
    """Every script opens by saying what it is for.

    The header is the comments and the docstring before the file's first member. It may follow
    `@tool`, `class_name`, `extends` or a shebang. Empty files and Ren'Py's `tl/` are left out.
    A comment that leads the first member below a blank line is that member's. Godot's template
    comments and commented-out code are no header.
    """

    id = "header"
    fix = "Write one or two lines at the top that say what the file is for."
    opt_in = True
    skips = Paths(["**/game/tl/"])
    pattern = option(
        Pattern(), "A regular expression that the header must contain.", more="stricter"
    )

    passing = (
        """
        @tool
        class_name Wallet
        extends RefCounted
        ## Keeps the coins.

        var coins := 0
        """,
        Example(
            '''
            #!/usr/bin/env python
            """Purpose: export."""
            ''',
            {"pattern": "^Purpose: .+"},
        ),
    )
    failing = (
        """
        extends Node  # <-

        var coins := 0
        # Too late.
        """,
        Example(
            """
            # Prologue  # <-
            label start:
                return
            """,
            {"pattern": "Purpose: .+"},
        ),
        """
        extends Node  # <-
        #var speed := 3

        ## Hit points.
        var hp := 1
        """,
    )

    def check(self, source: Script) -> Iterator[Report]:
        written = [_QUOTES.sub("", source.text(at)) for at in source.header()]
        lines = [line.strip() for text in written for line in text.split("\n")]
        lines = [line for line in lines if not (_NOT_PROSE.match(line) or _is_leftover(line))]
        bare = "\n".join(line.lstrip("#").strip() for line in lines)
        if not re.search(r"\w", bare):
            if source.data.strip():
                yield Report(None, "this file has no header")
        elif self.pattern and not any(map(self.pattern.search, (bare, "\n".join(lines)))):
            yield Report(None, f"the header does not match `{self.pattern.text}`")


def _is_leftover(line: str) -> bool:
    return line.startswith("#") and bool(
        re.match(_TEMPLATE, line) or re.match(_CODE, line, re.ASCII)
    )
