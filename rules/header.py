"""The rule `header`."""

import re
from collections.abc import Iterator

from sdscan import Example, Paths, Pattern, Report, Rule, Script, option

_NOT_PROSE = re.compile(
    r"#!|#\s*(?:end)?region\b|#.*\bcoding[:=]|#+\s*(?:sdscan|gdstyle|ruff|mypy):"
)
_QUOTES = re.compile(r"""\A[rRuU]?("{3}|'{3}|"|')|("{3}|'{3}|"|')\Z""")


class Header(Rule):
    """Every script opens by saying what it is for.

    The header is the comments and the docstring before the file's first member. It may follow
    `@tool`, `class_name`, `extends` or a shebang. Empty files and Ren'Py's `tl/` are left out.
    """

    id = "header"
    fix = "Write one or two lines at the top that say what the file is for."
    opt_in = True
    skips = Paths(["**/game/tl/"])
    pattern = option(Pattern(), "A regular expression that the header must contain.")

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
    )

    def check(self, source: Script) -> Iterator[Report]:
        written = [_QUOTES.sub("", source.text(at)) for at in source.header()]
        lines = [line.strip() for text in written for line in text.split("\n")]
        lines = [line for line in lines if not _NOT_PROSE.match(line)]
        bare = "\n".join(line.lstrip("#").strip() for line in lines)
        if not re.search(r"\w", bare):
            if source.data.strip():
                yield Report(None, "this file has no header")
        elif self.pattern and not any(map(self.pattern.search, (bare, "\n".join(lines)))):
            yield Report(None, f"the header does not match `{self.pattern.text}`")
