"""What Ren'Py's widgets hold and take, as far as that is the same from version 7 to 8.6."""

from functools import cache

from sdscan.model.renpy.properties import without_state

HOLD_NOTHING = frozenset(
    """
    add bar dismiss hotbar image imagebutton input key label mousearea null on text textbutton timer
    vbar
    """.split()
)
HOLD_ONE = frozenset(
    "areapicker button drag frame hotspot nearrect transform viewport window".split()
)
WIDGETS = HOLD_NOTHING.union(
    HOLD_ONE, "draggroup fixed grid hbox imagemap side vbox vpgrid".split()
)

_BUTTONS = "button hotspot imagebutton textbutton"
_WINDOWS = f"{_BUTTONS} frame label window"
_PICTURES = "add image transform"
# Only the properties that are often misplaced. Any other may stand on any widget.
_TAKERS = {
    name: takers.split()
    for names, takers in {
        "action": f"{_BUTTONS} bar dismiss input key on timer vbar",
        "alpha": f"{_PICTURES} imagemap",
        "auto hover idle": "imagebutton imagemap",
        "background foreground padding xpadding ypadding": _WINDOWS,
        "blur crop fit matrixcolor rotate xzoom yzoom zoom": _PICTURES,
        "bold color font italic kerning line_spacing outlines underline": "input text",
        "hovered unhovered": f"{_BUTTONS} bar drag mousearea vbar",
        "margin xmargin ymargin": f"{_WINDOWS} grid vpgrid",
        "selected sensitive": _BUTTONS,
        "size": f"{_PICTURES} input text",
        "spacing": "fixed grid hbox imagemap side vbox viewport vpgrid",
        "text_bold text_color text_font text_outlines text_size text_style": "label textbutton",
    }.items()
    for name in names.split()
}

_ALONG_AN_AXIS = {
    "align": "pos anchor",
    "center": "pos anchor",
    "size": "minimum maximum",
    **{name: name for name in ("anchor", "maximum", "minimum", "offset", "pos")},
}
_SHORTHANDS = {
    axis + name: {axis + each for each in parts.split()}
    for name, parts in _ALONG_AN_AXIS.items()
    for axis in "xy"
}
_SHORTHANDS |= {
    name: _SHORTHANDS[f"x{name.removeprefix('xy')}"] | _SHORTHANDS[f"y{name.removeprefix('xy')}"]
    for name in ("align", "anchor", "maximum", "minimum", "offset", "pos", "xycenter", "xysize")
}
_SHORTHANDS |= {
    axis + name: {f"{edge}_{name}" for edge in edges.split()}
    for name in ("margin", "padding")
    for axis, edges in {"x": "left right", "y": "top bottom", "": "left right top bottom"}.items()
}


@cache
def takes(widget: str, name: str) -> bool:
    """False only if no version lets a property stand on the widget."""
    return widget in _TAKERS.get(without_state(name), (widget,))


@cache
def overlap(one: str, other: str) -> bool:
    """Whether two properties set the same thing, as `xalign` and `xpos` do."""
    return not _SHORTHANDS.get(one, {one}).isdisjoint(_SHORTHANDS.get(other, {other}))
