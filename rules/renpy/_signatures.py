"""The parameters of labels and screens, and the arguments that they are given."""

from __future__ import annotations

import re
from typing import NamedTuple

_KEYWORD = re.compile(r"(\w+)[\s\\]*=(?!=)")


class Given(NamedTuple):
    positional: int = 0
    keywords: tuple[str, ...] = ()

    def without(self, keywords: tuple[str, ...]) -> Given:
        return self._replace(keywords=tuple(each for each in self.keywords if each not in keywords))


class Signature(NamedTuple):
    positional: tuple[str, ...] = ()
    named: tuple[str, ...] = ()  # those that can be given by keyword
    required: tuple[str, ...] = ()
    takes_more: bool = False
    takes_any_keyword: bool = False

    def misfit(self, given: Given) -> str:
        """What follows its name in a message; nothing if the arguments fit."""
        filled = self.positional[: given.positional]
        if given.positional > len(filled) and not self.takes_more:
            count = len(self.positional)
            return f"takes {count} argument{'s' * (count != 1)}, but is given {given.positional}"
        for keyword in given.keywords:
            if keyword in filled and keyword in self.named:
                return f"is given `{keyword}` twice"
            if keyword not in self.named and not self.takes_any_keyword:
                return f"has no parameter `{keyword}`"
        lacking = [name for name in self.required if name not in (*filled, *given.keywords)]
        return f"needs `{lacking[0]}`" if lacking else ""


def given_in(items: list[str]) -> Given | None:
    """`None` if a `*` hides what they are."""
    if any(item.startswith("*") for item in items):
        return None
    keywords = tuple(found[1] for found in map(_KEYWORD.match, items) if found)
    return Given(len(items) - len(keywords), keywords)


def signature_of(items: list[str]) -> Signature:
    names = [item.partition("=")[0].replace("\\", "").strip() for item in items]
    star = next((index for index, name in enumerate(names) if name.startswith("*")), len(names))
    slash = names.index("/") if "/" in names else 0
    return Signature(
        positional=tuple(filter(str.isidentifier, names[:star])),
        named=tuple(filter(str.isidentifier, names[slash:])),
        required=tuple(filter(str.isidentifier, items)),
        takes_more=any(re.fullmatch(r"\*\w+", name) for name in names),
        takes_any_keyword=any(name.startswith("**") for name in names),
    )
