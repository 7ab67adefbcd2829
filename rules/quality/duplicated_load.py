"""The rule `quality/duplicated-load`."""

import re
from collections.abc import Iterator

from sdscan import Report, Rule, Script, own_path

_QUOTED_ARGUMENT = re.compile(rb"""load\s*\(\s*[&r]?["']+([^"']*)""")


class DuplicatedLoad(Rule):
    """A script loads each path in one place.

    A path that is written twice gets renamed once. `load`, `preload` and `ResourceLoader.load`
    count together, when their first argument is one string literal.
    """

    id = "quality/duplicated-load"
    fix = "Load it once into a constant, and use that."
    languages = frozenset({"gdscript"})

    passing = (
        """
        func f():
            load("ui/" + a)
            load("ui/" + b)
            cfg.load("c")
            cfg.load("c")
        """,
    )
    failing = (
        """
        const COIN = preload("coin.png")

        func f():
            return load("coin.png")  # <-
        """,
    )

    def check(self, source: Script) -> Iterator[Report]:
        paths = _QUOTED_ARGUMENT.findall(source.code)
        if len(set(paths)) == len(paths):
            return
        loaded_in: dict[str, set[str]] = {}
        for load in source.imports():
            if load.role != "extends":
                scopes = loaded_in.setdefault(load.name, set())
                if scopes:
                    # A repeat across functions is the file's, so reordering them changes no key.
                    at = load.at if load.at.scope in scopes else load.at._replace(scope="")
                    yield Report(
                        at,
                        f"`{load.name}` is already loaded in this file",
                        own_path(re.sub(r"^(?:res://|\.+/)+", "", load.name)),
                    )
                scopes.add(load.at.scope)
