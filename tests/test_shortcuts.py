"""Each stand-in that saves time behaves as what it stands in for."""

import copy
import pickle
import typing
from importlib.util import find_spec

import pytest

from sdscan import tuples
from sdscan.languages import parsing
from sdscan.languages.lazy import cached_property
from sdscan.languages.python.grammar import GRAMMAR

T = typing.TypeVar("T")


class Quick(tuples.NamedTuple, typing.Generic[T]):
    """A card."""

    name: str
    cost: int = 1

    @property
    def is_free(self):
        return not self.cost


class Standard(typing.NamedTuple, typing.Generic[T]):
    """A card."""

    name: str
    cost: int = 1

    @property
    def is_free(self):
        return not self.cost


def unpacked(shape):
    match shape("a", 2):
        case shape(name, cost):
            return name, cost


USES = {
    "defaults": lambda shape: (shape("a"), shape._field_defaults),
    "keywords": lambda shape: shape(cost=0, name="a"),
    "fields": lambda shape: (shape._fields, shape("a").name, shape("a", 0).is_free, shape.__doc__),
    "types": lambda shape: (typing.get_type_hints(shape), shape[int]("a")),
    "replace": lambda shape: shape("a")._replace(cost=3),
    "make": lambda shape: (shape._make(["a", 2]), shape("a")._asdict()),
    "match": unpacked,
    "hash": lambda shape: {shape("a"): 1}["a", 1],
    "copy": lambda shape: copy.deepcopy(shape("a", [2])),
    "pickle": lambda shape: pickle.loads(pickle.dumps(shape("a", 2))),
}
MISUSES = {
    "too few": lambda shape: shape(),
    "too many": lambda shape: shape("a", 1, 2),
    "an unknown keyword": lambda shape: shape("a", price=1),
    "an unknown field": lambda shape: shape("a")._replace(price=1),
    "a change": lambda shape: setattr(shape("a"), "cost", 2),
    "a new attribute": lambda shape: setattr(shape("a"), "price", 2),
}


@pytest.mark.parametrize("use", USES)
def test_a_named_tuple_does_what_the_standard_one_does(use):
    assert repr(USES[use](Quick)) == repr(USES[use](Standard)).replace("Standard", "Quick")


@pytest.mark.parametrize("shape", [Quick, Standard])
@pytest.mark.parametrize("misuse", MISUSES)
def test_a_named_tuple_refuses_what_the_standard_one_refuses(shape, misuse):
    with pytest.raises((TypeError, ValueError, AttributeError)):
        MISUSES[misuse](shape)


def test_a_cached_property_is_worked_out_once_for_each_object():
    class Deck:
        @cached_property
        def cards(self):
            return []

    first, second = Deck(), Deck()
    assert first.cards is first.cards is not second.cards


def test_a_grammar_loads_by_its_public_name_if_its_package_is_laid_out_anew(monkeypatch):
    assert parsing._compiled_part(find_spec("tree_sitter_python"))
    assert not parsing._compiled_part(find_spec("json"))
    monkeypatch.setattr(parsing, "_compiled_part", lambda package: None)
    public = copy.copy(GRAMMAR)
    vars(public).pop("language", None)
    assert str(public.parse(b"a = f(1)\n")) == str(GRAMMAR.parse(b"a = f(1)\n"))
