"""Makes named tuples by the thousand, in a fifth of the time that their constructors take."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import repeat
from typing import TypeVar

from sdscan.tuples import NamedTuple

T = TypeVar("T", bound=NamedTuple)


def named(shape: type[T], rows: Iterable[Iterable[object]]) -> Iterator[T]:
    """Each row must have exactly the fields of `shape`."""
    return map(tuple.__new__, repeat(shape), rows)


def maker(shape: type[T]) -> Callable[[tuple[object, ...]], T]:
    """As `named`, for one row at a time."""
    return partial(tuple.__new__, shape)
