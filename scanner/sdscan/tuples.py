"""`typing.NamedTuple`, at a sixth of the cost of defining one. A run defines over a hundred.

`typing` compiles each annotation and each constructor. Here the constructors of one size share
their code. Type checkers see `typing`'s own.
"""

from collections import namedtuple
from functools import cache
from types import FunctionType
from typing import TYPE_CHECKING, Any

__all__ = ["NamedTuple"]


class _Methods(tuple[object, ...]):
    __slots__ = ()
    if TYPE_CHECKING:  # or it would pass for a field of every subclass
        _fields: tuple[str, ...]

    @classmethod
    def _make(cls, values: Any) -> Any:
        return cls(*values)

    def _replace(self, /, **changes: Any) -> Any:
        replaced = tuple.__new__(type(self), map(changes.pop, self._fields, self))
        if changes:
            raise TypeError(f"{type(self).__name__} has no field {next(iter(changes))!r}")
        return replaced

    __replace__ = _replace

    def _asdict(self) -> dict[str, Any]:
        return dict(zip(self._fields, self, strict=True))

    def __getnewargs__(self) -> tuple[object, ...]:
        return tuple(self)

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self._asdict().items())
        return f"{type(self).__name__}({fields})"


@cache
def _template(size: int) -> Any:
    return namedtuple("Template", [f"field{number}" for number in range(size)])


def _constructor(name: str, fields: tuple[str, ...], defaults: tuple[object, ...]) -> FunctionType:
    model = _template(len(fields)).__new__
    code = model.__code__.replace(co_varnames=("_cls", *fields), co_qualname=name)
    return FunctionType(code, model.__globals__, argdefs=defaults)


class _Maker(type):
    def __new__(cls, name: str, bases: tuple[type, ...], body: dict[str, Any]) -> Any:
        if not bases:
            return super().__new__(cls, name, bases, body)
        shape: Any = type(name, (_Methods, *bases[1:]), body | {"__slots__": ()})
        shape._fields = fields = tuple(shape.__annotations__)
        setattr(shape, "__match_args__", fields)  # noqa: B010
        shape._field_defaults = {field: body[field] for field in fields if field in body}
        shape.__new__ = _constructor(name, fields, tuple(shape._field_defaults.values()))
        template = _template(len(fields))
        for field, stand_in in zip(fields, template._fields, strict=True):
            setattr(shape, field, getattr(template, stand_in))
        return shape


if TYPE_CHECKING:
    from typing import NamedTuple
else:
    NamedTuple = _Maker("NamedTuple", (), {})
