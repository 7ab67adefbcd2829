"""Picks the module for an output format. Each has `render(result, style) -> str`."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sdscan.model.results import Result
    from sdscan.reporting.style import Style


def render(result: Result, output_format: str, style: Style) -> str:
    rendered: str = import_module(f"{__package__}.{output_format}_format").render(result, style)
    return rendered
