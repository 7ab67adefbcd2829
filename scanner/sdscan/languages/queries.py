"""tree-sitter queries, with predicates of our own.

The library's read a doctored copy of the text, get `#not-any-of?` wrong, and ignore what they do
not know.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache

from tree_sitter import Language, Node, Query, QueryError

from sdscan.errors import ScanError, suggest
from sdscan.patterns import Pattern

_OURS = "ours-"
_PREDICATE = re.compile(r'"(?:[^"\\]|\\.)*+"|;.*|(?<=\()\s*[#.]([\w-]+[?!]?)')
_TESTS = ("eq?", "match?")
_KNOWN = {
    *(f"{some}{no}{test}" for some in ("", "any-") for no in ("", "not-") for test in _TESTS),
    "any-of?",
    "not-any-of?",
}
_pattern = cache(Pattern)


@cache
def compile_query(language: Language, text: str) -> Query:
    """Raises `ScanError`."""
    try:
        _PREDICATE.sub(_renamed, text)
        Query(language, text)  # it checks their arguments, and gives a fault's true column
        return Query(language, _PREDICATE.sub(_renamed, text))
    except (QueryError, re.error) as error:
        raise ScanError(str(error)) from error


def _renamed(found: re.Match[str]) -> str:
    if found[1] and found[1] not in _KNOWN:
        raise ScanError(f"there is no predicate `#{found[1]}`.{suggest(found[1], _KNOWN)}")
    return f"#{_OURS}{found[1]}" if found[1] else found[0]


def predicate_holds(
    text_of: Callable[[Node], str],
    predicate: str,
    arguments: Sequence[tuple[str, str]],
    _pattern_index: int,
    captures: Mapping[str, list[Node]],
) -> bool:
    def texts(argument: tuple[str, str]) -> list[str]:
        value, kind = argument
        return list(map(text_of, captures.get(value, ()))) if kind == "capture" else [value]

    name, (tested, *wanted) = predicate.removeprefix(_OURS), map(texts, arguments)
    values = [value for each in wanted for value in each]
    if name.endswith("match?"):
        results = [any(_pattern(value).search(text) for value in values) for text in tested]
    else:
        results = [text in values for text in tested]
    is_negated, needs_one = "not-" in name, name.startswith("any-") and name != "any-of?"
    return (any if needs_one else all)(result != is_negated for result in results)
