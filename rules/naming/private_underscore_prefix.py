"""The rule `naming/private-underscore-prefix`."""

from collections.abc import Iterator

from sdscan import Report, Script

from .._annotations import annotations_of, is_exported
from ._cases import GodotStyle


class PrivateUnderscorePrefix(GodotStyle):
    """An exported variable is not named as private.

    Other scenes set it. `@export_storage` and the annotations that only group do not count.
    """

    id = "naming/private-underscore-prefix"
    fix = "Drop the underscore, or stop exporting it."
    passing = ('@export_group("Body")\nvar _mass = 1\n',)
    failing = ("@export_range(0, 9)\nvar _mass = 1  # <-\n",)

    def check(self, source: Script) -> Iterator[Report]:
        for node in (node for owner in source.classes for node in owner.statements["variable"]):
            at = node.child_by_field_name("name") or node
            is_private = (name := source.text(at)).startswith("_")
            if is_private and is_exported(annotations_of(source, node) - {"export_storage"}):
                yield Report(at, f"`{name}` is named as private, but is exported", name)
