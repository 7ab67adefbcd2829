"""The failures that users are told about, in place of a traceback."""

from collections.abc import Iterable


class ScanError(Exception):
    """The scan cannot be trusted. The message names the cause; the exit code is 2."""


class Lost(ScanError):
    """A plugin has hung or taken its process down at this point before."""


class CannotJudge(Exception):
    """Raised by a rule's `check` or `collect`: the file then counts as unjudged, for this cause."""


class Unreadable(Exception):
    """One file cannot be read. It becomes a `scan/unreadable` finding."""


class Unknowable(Unreadable):
    """The cause is not in the bytes that were read, so it is never cached or accepted."""


_ALIKE = 0.65  # at difflib's own 0.6, `path` is near to `update`


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence that proposes the nearest of `known`, or nothing."""
    from difflib import get_close_matches

    choices = sorted(known)
    nearest = [choice for choice in choices if choice.endswith(f"/{word}")]
    folded = {choice.lower(): choice for choice in choices}
    nearest += [folded[match] for match in get_close_matches(word.lower(), folded, 1, _ALIKE)]
    return f" Did you mean `{nearest[0]}`?" if nearest else ""


def with_suggestion(message: str, word: str, known: Iterable[str]) -> str:
    """A finding's message, followed by `suggest`'s sentence if there is one."""
    hint = suggest(word, known)
    return f"{message}.{hint}" if hint else message


def describe(error: BaseException) -> str:
    """An exception and the line that raised it, in one line."""
    from traceback import extract_tb

    frames = extract_tb(error.__traceback__)
    outside = [frame for frame in frames if "sdscan" not in frame.filename and frame.line]
    where = "".join(f" ({frame.filename}:{frame.lineno})" for frame in (outside or frames)[-1:])
    return f"{type(error).__name__}: {error}{'' if isinstance(error, SyntaxError) else where}"
