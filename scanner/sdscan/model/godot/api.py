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
# Properties that the class reference leaves out.
_UNLISTED = {"Control": "anchors_preset layout_mode", "Node": "_import_path"}
_AREA = {"area_entered": 1, "area_exited": 1, "body_entered": 1, "body_exited": 1}
_SPRITE = {"animation_finished": 0, "animation_looped": 0, "frame_changed": 0}
_SIGNALS = {
    "AnimatedSprite2D": _SPRITE,
    "AnimatedSprite3D": _SPRITE,
    "AnimationMixer": {"animation_finished": 1, "animation_started": 1},
    "Area2D": _AREA,
    "Area3D": _AREA,
    "BaseButton": {"button_down": 0, "button_up": 0, "pressed": 0, "toggled": 1},
    "CanvasItem": {"draw": 0, "visibility_changed": 0},
    "Control": {"gui_input": 1, "mouse_entered": 0, "mouse_exited": 0, "resized": 0},
    "ItemList": {"empty_clicked": 2, "item_activated": 1, "item_clicked": 3, "item_selected": 1},
    "LineEdit": {"text_changed": 1, "text_submitted": 1},
    "Node": {"ready": 0, "tree_entered": 0, "tree_exited": 0, "tree_exiting": 0},
    "OptionButton": {"item_selected": 1},
    "PopupMenu": {"id_pressed": 1, "index_pressed": 1},
    "Range": {"value_changed": 1},
    "TextEdit": {"text_changed": 0},
    "Timer": {"timeout": 0},
    "Tree": {"button_clicked": 4, "item_activated": 0, "item_edited": 0, "item_selected": 0},
    "Window": {"about_to_popup": 0, "close_requested": 0},
}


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
    """Whether a name is one of `engine_classes()`."""
    return name in _parents()


@cache
def ancestry(name: str) -> tuple[str, ...]:
    """A class and its parents. Of a class that the engine does not have, only its name."""
    return (name, *ancestry(_parents().get(name, ""))) if name else ()


@cache
def own_members(name: str) -> frozenset[str] | None:
    """What a class adds to its parent; `None` if that is not known."""
    from sdscan.model.godot.members import MEMBERS

    return (
        frozenset(f"{MEMBERS[name]} {_UNLISTED.get(name, '')}".split()) if name in MEMBERS else None
    )


def signal_arguments(name: str, signal: str) -> int | None:
    """How many a signal of an engine's class sends, for those that games connect most."""
    counts = (_SIGNALS.get(each, {}).get(signal) for each in ancestry(name))
    return next((count for count in counts if count is not None), None)
