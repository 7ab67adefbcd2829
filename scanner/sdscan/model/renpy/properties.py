"""The names of properties in Ren'Py 8, up to 8.6."""

import re

_OF_STYLES = frozenset(
    """
    activate_sound adjust_spacing aft_bar aft_gutter align alt altruby_style anchor antialias area
    axis background bar_invert bar_resizing bar_vertical base_bar black_color bold bottom_bar
    bottom_gutter bottom_margin bottom_padding box_align box_first_spacing box_justify box_layout
    box_reverse box_spacing box_wrap box_wrap_spacing caret child clipping color debug drop_shadow
    drop_shadow_color emoji_font enable_hover extra_alt first_indent first_spacing fit_first
    focus_mask focus_rect font font_features fore_bar fore_gutter foreground group_alt hinting
    hover_sound hyperlink_functions instance italic justify kerning key_events keyboard_focus
    keyboard_focus_insets language layout left_bar left_gutter left_margin left_padding line_leading
    line_overlap_split line_spacing margin maximum min_width minimum minwidth mipmap modal mouse
    newline_indent offset order_reverse outline_scaling outlines padding pos prefer_emoji
    reading_order rest_indent right_bar right_gutter right_margin right_padding ruby_line_leading
    ruby_style shaper size size_group slow_abortable slow_cps slow_cps_multiplier slow_speed spacing
    strikethrough subpixel subtitle_width text_align text_y_fudge textalign textshader thumb
    thumb_align thumb_offset thumb_shadow time_policy top_bar top_gutter top_margin top_padding
    underline unscrollable vertical xalign xanchor xcenter xfill xfit xmargin xmaximum xminimum
    xoffset xpadding xpos xsize xspacing xycenter xysize yalign yanchor ycenter yfill yfit ymargin
    ymaximum yminimum yoffset ypadding ypos ysize yspacing
    """.split()
)
_OF_TRANSFORMS = frozenset(
    """
    _reset additive align alignaround alpha anchor anchorangle anchoraround anchorradius angle
    around blend blur corner1 corner2 crop crop_relative debug delay events fit fps matrixanchor
    matrixcolor matrixtransform maxsize mesh mesh_pad nearest offset orientation perspective
    point_to pos radius rotate rotate_pad shader show_cancels_hide size subpixel transform_anchor
    xalign xanchor xanchoraround xaround xcenter xoffset xpan xpos xrotate xsize xtile xycenter
    xysize xzoom yalign yanchor yanchoraround yaround ycenter yoffset ypan ypos yrotate ysize ytile
    yzoom zoom zpos zrotate zzoom
    """.split()
)
_OF_WIDGETS = frozenset(
    """
    action activated adjustment allow allow_underfull alternate alternate_keysym arguments arrowkeys
    at auto bottom_to_top cache caption capture caret_blink changed child_size clicked cols
    copypaste default default_focus drag_handle drag_joined drag_name drag_offscreen drag_raise
    draggable dragged dragging drop_allowable droppable dropped edgescroll exclude finished focus
    ground height hover hovered id idle image_style insensitive invert_offsets keysym layer length
    mask min_overlap mouse_drop mousewheel multiline pagekeys persist pixel_width position predict
    prefer_screen_to_id prefer_top preferred_side prefix properties range rect released repeat
    right_to_left roll_forward rows safe scope scrollbars selected selected_hover selected_idle
    selected_insensitive sensitive slow slow_done snapped sound style style_group style_prefix
    style_suffix substitute suffix tooltip transpose unhovered value variant width xadjustment
    xinitial yadjustment yinitial zorder
    """.split()
)
_STATE = r"(?:selected_)?(?:(?:activate|hover|idle|insensitive)_)?"
_PART_OF_WIDGET = r"(?:(?:icon|scrollbar|side|text|viewport|vscrollbar)_)?"
_WARPER = r"instant|linear|pause|ease(?:in|out)?(?:_(?:back|bounce|circ|cubic|elastic|expo|qu\w+))?"


def all_properties() -> frozenset[str]:
    return _OF_STYLES | _OF_TRANSFORMS | _OF_WIDGETS


def without_state(name: str) -> str:
    """The `color` of `selected_hover_color`."""
    return re.sub(f"^{_STATE}", "", name)


def is_of_styles(name: str) -> bool:
    return name in _OF_STYLES or without_state(name) in _OF_STYLES or _is_sound(name)


def _is_sound(name: str) -> bool:
    return name.endswith(("activate_sound", "hover_sound"))


def is_of_transforms(name: str) -> bool:
    return name in _OF_TRANSFORMS or name.startswith(("u_", "gl_"))


def is_of_widgets(name: str) -> bool:
    """Of any of them."""
    plain = {name, re.sub(f"^{_PART_OF_WIDGET}", "", name)}
    is_own = any(each in _OF_WIDGETS or is_of_styles(each) for each in plain)
    return is_own or is_of_transforms(name) or without_state(name) in _OF_WIDGETS


def is_warper(name: str) -> bool:
    return bool(re.fullmatch(_WARPER, name))
