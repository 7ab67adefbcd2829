"""The forms of Ren'Py's statements: all that any version from 7 to 8.6 takes.

A word in lower case and a sign stand for themselves. One in upper case is another form, or a part
from `matching.py`. `:name` is a colon that opens a block of that kind. `( )` group, `|` gives
alternatives of which the first that fits is taken, and `?`, `*` and `+` repeat.
"""

SHARED = {
    "DOTTED": "WORD (. WORD)*",
    "LABEL": ". NAME | NAME (. NAME)?",
    "SAY_CLAUSE": "nointeract | with VALUE | id ID | ARGUMENTS",
    "SPOKEN": "SPEAKER ATTRIBUTE* (@ ATTRIBUTE*)? TEXT SAY_CLAUSE*",
    "SAY": "TEXT SAY_CLAUSE* END | SPOKEN",
    "AT": "at IMAGE_VALUE (, IMAGE_VALUE?)*",
    "IMAGE": """
        ((expression | image) IMAGE_VALUE | IMAGE_PART+ IMAGE_VALUE?)
        (onlayer PART | AT | as NAME | zorder IMAGE_VALUE | behind NAME (, NAME)*)* (with VALUE)?
    """,
    "SCREEN": """
        (expression VALUE pass? | NAME) ARGUMENTS?
        (nopredict | with VALUE | onlayer NAME | zorder VALUE | as NAME)*
    """,
    "SOUND_CLAUSE": "(fadein | fadeout | channel | volume) VALUE | loop | noloop | if_changed",
    "PYTHON_BLOCK": "early? hide? (in DOTTED)? :python",
    "STYLE_CLAUSE": """
        (is | take | del) WORD | clear | (variant | properties | STYLE_PROPERTY) VALUE
    """,
    "STYLE": "WORD STYLE_CLAUSE* :style?",
    "PROPERTIES": "(at transform :atl | (as | tag) WORD | WIDGET_PROPERTY VALUE (, VALUE?)*)*",
    "CONTENTS": "PROPERTIES :screen?",
    "WIDGET": """
        ( (text | textbutton | label) SHOWN_VALUE
        | (add | hotbar | hotspot | icon | iconbutton | image | key | on | side | timer) VALUE
        | grid VALUE VALUE
        | areapicker | bar | button | dismiss | drag | draggroup | fixed | frame | hbox
        | imagebutton | imagemap | input | mousearea | nearrect | null | transform | vbar | vbox
        | viewport | vpgrid | window
        ) CONTENTS END
    """,
    "MOTION": """
        pass | clockwise | counterclockwise | circles VALUE
        | TRANSFORM_PROPERTY VALUE (knot VALUE)*
    """,
    "MOTIONS": "MOTION* (VALUE (with VALUE)? MOTION+)* (VALUE (with VALUE)?)?",
    "STEP": """
        repeat VALUE? | (block | parallel) :atl | contains (:atl | VALUE) | choice VALUE? :atl
        | on WORD (, WORD?)* :atl | (time | function) VALUE | event WORD | animation
        | (WARPER VALUE | warp VALUE VALUE) MOTIONS :motions? | MOTIONS
    """,
}

_BRANCHES = {"if": "CONDITION :same", "elif": "CONDITION :same", "else": ":same"}

# For each kind of block, by its first words, the rest of a line. The empty key is for any other.
BLOCKS = {
    "script": _BRANCHES
    | {
        "": "SAY",
        "$": "REST",
        "ELIF": "CONDITION :free",
        "ELSE": ":free",
        "IF": "CONDITION :free",
        "call": "(expression VALUE | LABEL) pass? ARGUMENTS? (from LABEL)?",
        "call screen": "SCREEN",
        "camera": "PART? AT? :atl?",
        "default": "NUMBER? DOTTED = REST",
        "define": "NUMBER? DOTTED INDEX? (+= | |= | =) REST",
        "hide": "IMAGE",
        "hide screen": "SCREEN",
        "image": "IMAGE_PART+ (:atl | = REST)",
        "init": "NUMBER? (:script | STATEMENT)",
        "init offset": "= NUMBER",
        "jump": "expression VALUE | LABEL",
        "label": "LABEL PARAMETERS? hide? :label",
        "layeredimage": "IMAGE_PART+ :free",
        "menu": "LABEL? ARGUMENTS? :menu",
        "nvl clear": "END",
        "nvl hide": "VALUE?",
        "nvl show": "VALUE?",
        "pass": "END",
        "pause": "VALUE?",
        "play": "NAME AUDIO SOUND_CLAUSE*",
        "python": "PYTHON_BLOCK",
        "queue": "NAME AUDIO SOUND_CLAUSE*",
        "return": "REST?",
        "rpy": "(monologue | python) ANYTHING",
        "scene": "(onlayer PART)? (END | IMAGE :atl?)",
        "screen": "NUMBER? WORD PARAMETERS? PROPERTIES :screen",
        "show": "IMAGE :atl?",
        "show layer": "PART AT? :atl?",
        "show screen": "SCREEN",
        "stop": "NAME SOUND_CLAUSE*",
        "style": "STYLE",
        "testcase": "ANYTHING :free",
        "testsuite": "ANYTHING :free",
        "transform": "NUMBER? DOTTED PARAMETERS? :atl",
        "translate": "NAME (strings :strings | python PYTHON_BLOCK | style STYLE | ID :script)",
        "voice": "sustain END | AUDIO",
        "while": "CONDITION :script",
        "window auto": "(hide | show)? VALUE?",
        "window hide": "VALUE?",
        "window show": "VALUE?",
        "with": "VALUE",
    },
    "menu": {
        "": "TEXT END | TEXT ARGUMENTS? (if CONDITION)? :script | SPOKEN",
        "set": "VALUE",
        "with": "VALUE",
    },
    "screen": _BRANCHES
    | {
        "": "WIDGET | has WIDGET | DOCSTRING END | PROPERTIES",
        "$": "REST",
        "break": "END",
        "continue": "END",
        "default": "WORD = REST | VALUE PROPERTIES",
        "for": "TARGETS (index OPERAND)? in CONDITION :screen",
        "pass": "END",
        "python": ":python",
        "showif": "CONDITION :screen",
        "transclude": "END",
        "use": "(expression VALUE pass? | WORD) ARGUMENTS? (id VALUE | as WORD)* :screen?",
    },
    "atl": {"": "STEP (, STEP)*"},
    "motions": {"": "MOTIONS"},
    "style": {"": "STYLE_CLAUSE*", "pass": "END"},
    "strings": {"": "(old | new) TRANSLATED"},
}
