"""The rule `quality/process-get-node`."""

from collections.abc import Iterator

from sdscan import Report, Rule, Script, Spanned

_EVERY_FRAME = ("_process", "_physics_process")


class ProcessGetNode(Rule):
    """`_process` and `_physics_process` look up no nodes.

    `$Path`, `%Name`, `get_node` and `get_node_or_null` search the tree again in every frame.
    """

    id = "quality/process-get-node"
    fix = "Keep the node in an `@onready` variable."
    languages = frozenset({"gdscript"})

    passing = (
        """
        @onready var label = $Label

        func _process(_d):
            label.text = "$%d" % coins
        """,
    )
    failing = (
        """
        func _process(_d):
            $Hud.show()  # <-
            owner.get_node(path).hide()  # <-
        """,
    )

    def check(self, source: Script) -> Iterator[Report]:
        if not any(function.name in _EVERY_FRAME for function in source.functions):
            return
        lookups: list[Spanned] = [call.at for call in source.calls("get_node", "get_node_or_null")]
        lookups += [*source.symbols(b"$", "node_path"), *source.symbols(b"%", "node_path")]
        for at in lookups:
            if source.scope_at(at.start_byte).name in _EVERY_FRAME:
                yield Report(at, f"`{source.text(at)}` looks up a node in every frame")
