"""The rule `rng-single-point`."""

from collections.abc import Iterator
from functools import cached_property

from sdscan import (
    SCRIPTS,
    Example,
    Names,
    Paths,
    Project,
    Reference,
    Report,
    Rule,
    Script,
    Use,
    holds_python,
    option,
)

from ._members import is_own_member

_GODOT = """
    randf randi randf_range randi_range randfn randomize seed rand_range
    RandomNumberGenerator Crypto OS.get_entropy ResourceUID.create_id
    Resource.generate_scene_unique_id *MultiplayerPeer.generate_unique_id
    NavigationServer2D.map_get_random_point NavigationServer2D.region_get_random_point
    NavigationServer3D.map_get_random_point NavigationServer3D.region_get_random_point
""".split()
_ARRAY_METHODS = ("shuffle", "pick_random")
_ID_METHODS = ("generate_scene_unique_id", "generate_unique_id")
_PYTHON = """
    random secrets os.urandom os.getrandom numpy.random uuid.uuid4 renpy.random renpy.python.rng
""".split()
_NOT_RANDOM = ("secrets.compare_digest",)
_CALLABLE_METHODS = (".call", ".callv", ".call_deferred", ".bind", ".bindv", ".unbind")


class RngSinglePoint(Rule):
    """All randomness comes from one place.

    One stray draw makes a seed, a replay or a test differ from run to run. A source counts when it
    is called or passed as a value, under any alias: Godot's global functions, `shuffle()`,
    `pick_random()`, a new `RandomNumberGenerator` or `Crypto`; `renpy.random`; `random`,
    `secrets`, `os.urandom`, `uuid.uuid4` and `numpy.random`. Imports, type annotations and draws
    from a generator that was handed in do not. On a value of unknown type, `shuffle()` and
    `pick_random()` with no arguments count as an array's. Particles, shaders and ATL's `choice`
    make no call, and are no sources.
    """

    id = "rng-single-point"
    fix = "Ask the project's random service, or take a generator as a parameter."
    opt_in = True
    judges_alone = SCRIPTS
    allow = option(Paths(), "The files that may draw randomness.", must_match=True)
    sources = option(Names(), "More names that count as sources.", more="stricter")

    passing = (
        """
        func deal(rng: RandomNumberGenerator, seed: int):
            print("randi()", rng.randi(), seed)
        """,
        Example(
            {
                "rng.gd": """
                func roll():
                    return randi()
                """
            },
            {"allow": ["rng.gd"]},
        ),
        Example(
            {
                "deck.gd": """
                class_name Deck
                func shuffle():
                    pass
                """,
                "table.gd": """
                var deck := Deck.new()
                func deal():
                    deck.shuffle()
                """,
            }
        ),
        """
        import random

        def pick(rng: random.Random, choice):
            return choice(rng.random())
        """,
    )
    failing = (
        """
        func deal(cards, seed):
            seed(seed)  # <-
            cards.shuffle()  # <-
            return randf  # <-
        """,
        """
        from random import choice as pick

        winner = pick(players)  # <-
        """,
        """
        label start:
            "You roll [renpy.random.randint(1, 6)]."  # <-
        """,
    )

    @cached_property
    def _godot(self) -> Names:
        methods = (f"*.{method}" for method in _ARRAY_METHODS)
        return Names([*_GODOT, *methods, *self.sources.names])

    @cached_property
    def _python(self) -> Names:
        return Names([*_PYTHON, *self.sources.names])

    def collect(self, source: Script) -> Iterator[Reference]:
        if source.path not in self.allow:
            names = self._godot if source.language == "gdscript" else self._python
            yield from (r for r in source.possible_uses(names) if r.role not in ("type", "write"))

    def check_project(self, project: Project) -> Iterator[Report]:
        for reference in project.facts(self, Reference):
            in_python = holds_python(reference.at.file)
            is_callable = not in_python and reference.name.endswith(_CALLABLE_METHODS)
            if is_callable:
                reference = reference.without_last_word()
            for use in project.uses([reference], self._python if in_python else self._godot):
                if name := self._source(project, use, is_callable=is_callable):
                    yield Report(reference.at, f"`{name}` is a source of randomness", name)

    def _source(self, project: Project, use: Use, *, is_callable: bool) -> str | None:
        reference, meaning, name = use
        method = name.rpartition(".")[2]
        if self.sources.match(name) or method in _ID_METHODS:
            return name
        if method in _ARRAY_METHODS and method != name:
            return method if _is_array_method(project, use, is_callable) else None
        if meaning.kind != "external" or meaning.name in _NOT_RANDOM:
            return None
        if name in ("RandomNumberGenerator", "Crypto"):
            return name if reference.role == "extends" or meaning.name == f"{name}.new" else None
        if (
            name == "seed"
            and reference.role == "value"
            and not is_callable
            and _inherits_seed(project, reference)
        ):
            return None
        return meaning.name


def _is_array_method(project: Project, use: Use, is_callable: bool) -> bool:
    reference, meaning, name = use
    if meaning.defined_in or not meaning.name.endswith(name.rpartition(".")[2]):
        return False
    if meaning.receiver or reference.role == "call":
        takes_none = reference.role != "call" or not reference.arguments
        return takes_none and meaning.receiver in ("", "Array")
    # A bare `x.shuffle` on an unknown type may as well be a setting of the project's.
    return is_callable or not is_own_member(project, reference.at.file, "shuffle")


def _inherits_seed(project: Project, reference: Reference) -> bool:
    base = next(iter(project.lineage(project.class_type(reference.owner)).outside), "")
    return not base or "Particles" in base or base in ("FastNoiseLite", "RandomNumberGenerator")
