"""The rule `quality/max-nesting-depth`."""

from collections.abc import Iterator

from sdscan import Example, Report, Rule, Script, option


class MaxNestingDepth(Rule):
    """Code is not buried deep in blocks.

    A function's body is at depth 0, and each indented block adds 1: a lambda's body too, and both
    a `match` and its arm. A body on its header's line adds nothing.
    """

    id = "quality/max-nesting-depth"
    fix = "Return or continue early, or move the inner blocks into a function."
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
        for function in source.functions:
            scopes = [function]
            for scope in scopes:
                scopes += [child for child in scope.children if child.kind == "lambda"]
            too_deep = [
                (block.depth, block.statements[0])
                for scope in scopes
                for block in scope.blocks
                if block.depth > self.max
                if block.statements and source.starts_line(block.statements[0])
            ]
            if too_deep:
                depth, first = min(too_deep, key=lambda found: (-found[0], found[1].start_byte))
                place = source.place(first)._replace(scope=function.qualified)
                message = f"`{function.name}` nests {depth} levels deep (limit {self.max})"
                yield Report(place, message, metric=depth)
