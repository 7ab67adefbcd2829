"""Gives typer the options that `Request` and `Output` declare."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import StrEnum
from functools import wraps
from inspect import Parameter, signature
from typing import Annotated, Any, cast, get_args

import typer

from sdscan.model.request import Help
from sdscan.tuples import NamedTuple

Command = Callable[..., None]


def takes(name: str, shape: type[NamedTuple], *fields: str) -> Callable[[Command], Command]:
    """Show a command's parameter `name` as options: these `fields` of `shape`, or all of them."""
    fields = fields or shape._fields

    def decorate(command: Command) -> Command:
        @wraps(command)
        def gathered(**given: Any) -> None:
            values = {field: given.pop(field) for field in fields}
            chosen = {field: _plain(value) for field, value in values.items() if value is not None}
            command(**given, **{name: shape._make((shape._field_defaults | chosen).values())})

        own = signature(command, eval_str=True).parameters.values()
        parameters = [each.replace(kind=each.KEYWORD_ONLY) for each in own if each.name != name]
        parameters += [_parameter(shape, field) for field in fields]
        gathered.__signature__ = signature(command).replace(parameters=parameters)  # type: ignore[attr-defined]
        gathered.__annotations__ = {each.name: each.annotation for each in parameters}
        return gathered

    return decorate


def _plain(value: object) -> object:
    return value.value if isinstance(value, StrEnum) else value


def _parameter(shape: type[NamedTuple], field: str) -> Parameter:
    kind, described = get_args(shape.__annotations__[field])
    assert isinstance(described, Help)
    default = shape._field_defaults[field]
    if kind == Sequence[str]:
        kind, default = list[str] | None, None
    elif described.choices:
        kind = cast(Any, StrEnum)(field, described.choices)
        default = kind(default)
    words: dict[str, Any] = {"help": described.text, "metavar": described.metavar}
    if field == "paths":
        declared = typer.Argument(show_default=False, **words)
    else:
        least = 0 if kind is int else None
        declared = typer.Option(f"--{field.replace('_', '-')}", min=least, **words)
    annotation = Annotated[kind, declared]  # type: ignore[valid-type]
    return Parameter(field, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def group(help: str) -> typer.Typer:
    return typer.Typer(
        help=help,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
