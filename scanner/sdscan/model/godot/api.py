"""What is known of Godot's own classes. Of most, only the parent is; members are never guessed."""

from functools import cache

from sdscan.model.godot.classes import FAMILIES, VALUE_TYPES

# The functions of @GlobalScope and @GDScript that a project is apt to reuse as a name.
GLOBAL_FUNCTIONS = frozenset(
    """
    instance_from_id load preload print print_debug print_rich print_stack print_verbose printerr
    printraw prints printt push_error push_warning randf randf_range randfn randi randi_range
    randomize seed
    """.split()
)


@cache
def _parents() -> dict[str, str]:
    parents = dict.fromkeys((*VALUE_TYPES, "Object"), "")
    for family in FAMILIES.replace("\n    ", " ").strip().split("\n"):
        parent, _, children = family.partition(":")
        parents |= dict.fromkeys(children.split(), parent)
    return parents


def engine_classes() -> list[str]:
    """The names of Godot 4's classes and built-in types."""
    return list(_parents())


def is_engine_class(name: str) -> bool:
    return name in _parents()


@cache
def ancestry(name: str) -> tuple[str, ...]:
    """A class and its parents. Of a class that the engine does not have, only its name."""
    return (name, *ancestry(_parents().get(name, ""))) if name else ()


@cache
def own_members(name: str) -> frozenset[str] | None:
    """What a class adds to its parent; `None` if that is not known."""
    from sdscan.model.godot.members import MEMBERS

    return frozenset(MEMBERS[name].split()) if name in MEMBERS else None
