"""The rule `quality/max-nesting-depth`."""

from collections.abc import Iterator

from sdscan import Example, Report, Rule, Script, option

from ._limit import named


class MaxNestingDepth(Rule):
    """Code is not buried deep in blocks.

    A function's body is at depth 0, and each indented block adds 1: a lambda's body too, and both
    a `match` and its arm. A body on its header's line adds nothing.
    """

    id = "quality/max-nesting-depth"
    fix = "Return or continue early, or move the inner blocks into a function."
    metric_adds_up = False
    max = option(4, "The greatest depth of a statement.")

    passing = (
        Example(
            """
            func f(a):
                if a:
                    go(
                        [1]
                    )
            """,
            {"max": 1},
        ),
    )
    failing = (
        Example(
            """
            func f(a):
                match a:
                    1:
                        go()  # <-
            """,
            {"max": 1},
        ),
        Example(
            """
            def f(a):
                with a:
                    if a:
                        go()  # <-
            """,
            {"max": 1},
        ),
    )

    def limit(self) -> int:
        return self.max

    def check(self, source: Script) -> Iterator[Report]:
        for function in source.routines:
            scopes = [function]
            for scope in scopes:
                scopes += [child for child in scope.children if child.kind == "lambda"]
            # A member's lambda is a function, so its body is at depth 0.
            base = function.blocks[0].depth if function.blocks else 0
            deep = [
                b for s in scopes for b in s.blocks if b.depth - base > self.max and b.statements
            ]
            if indented := [block for block in deep if source.starts_line(block.statements[0])]:
                deepest = min(indented, key=lambda block: (-block.depth, block.node.start_byte))
                place = source.place(deepest.statements[0])._replace(scope=function.qualified)
                (name, subject), depth = named(source, function), deepest.depth - base
                message = f"`{name}` nests {depth} levels deep (limit {self.max})"
                # A formatter may give any one-line body a line of its own.
                yield Report(place, message, subject, depth, max(b.depth for b in deep) - base)
