"""The rule `naming/signal-past-tense`."""

import re
from collections.abc import Iterator

from sdscan import Report, Script

from ._cases import SNAKE, GodotStyle, member_names

# Verbs that seldom end a name as a noun.
_REGULAR = """
    accept activate add appear apply arrive attach cancel change clear click close collect collide
    complete confirm connect consume create deactivate defeat delete deselect despawn destroy detach
    die disable disappear disconnect dismiss duplicate edit enable enter equip expire exit explode
    fail finish generate heal hover initialize insert interact join kill load lock modify move open
    pause press receive refresh register reject release reload remove rename replace resize respawn
    restart restore resume retry revive rotate save select spawn start succeed toggle unequip unload
    unlock update
""".split()
_IRREGULAR = {
    "begin": "began", "break": "broke", "buy": "bought", "choose": "chosen", "drag": "dragged",
    "drop": "dropped", "find": "found", "grab": "grabbed", "hide": "hidden", "leave": "left",
    "lose": "lost", "sell": "sold", "send": "sent", "show": "shown", "skip": "skipped",
    "stop": "stopped", "submit": "submitted", "take": "taken", "throw": "thrown", "win": "won",
}  # fmt: skip
_TELLS_TIME = r"\w{2,}[^e]ed|died|used|before|pre|about|will|to|" + "|".join(_IRREGULAR.values())


class SignalPastTense(GodotStyle):
    """A signal tells what has happened.

    A name is reported when it ends in a common verb in the present tense, and no other word of it
    is in the past or looks ahead, as in `about_to_close`.
    """

    id = "naming/signal-past-tense"
    fix = "Rename it, and its uses."
    passing = ("signal door_opened\nsignal new_game\nsignal about_to_close\n",)
    failing = ("signal door_open  # <-\nsignal speed_change  # <-\n",)

    def check(self, source: Script) -> Iterator[Report]:
        for at in filter(None, member_names(source, "signal")):
            *others, last = SNAKE.applied_to(name := source.text(at)).split("_")
            tells_time = any(re.fullmatch(_TELLS_TIME, w) for w in others)
            if (past := _past_of(last)) and not tells_time:
                better = "_".join([*others, past])
                yield Report(at, f"the signal `{name}` is not in the past, as `{better}` is", name)


def _past_of(verb: str) -> str | None:
    if verb not in _REGULAR:
        return _IRREGULAR.get(verb)
    return re.sub(r"(?<=[^aeiou])y$", "i", verb).removesuffix("e") + "ed"
