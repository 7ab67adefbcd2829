"""Fills a replacement's holes with the code that a pattern found."""

from __future__ import annotations

import re

from sdscan.languages.expr import Expr
from sdscan.languages.script import Script
from sdscan.matching.search import Fit
from sdscan.matching.shapes import HOLES, Shape

_LOOSE = ("unary", "binary", "ternary", "lambda")  # they need brackets beside an operator


def rewritten(source: Script, found: Expr, fit: Fit, template: str, shape: Shape) -> str:
    """`shape` is that of `template`."""
    rests = iter(fit.rests)

    def fill(hole: re.Match[str]) -> str:
        if hole[1]:
            return hole[1]
        if hole[3]:
            return ", ".join(_written(source, each) for each in next(rests, ())) or "\0"
        if hole[2] not in fit.holes:
            return fit.words[hole[2]]
        code = fit.holes[hole[2]]
        before, after = template[: hole.start()].rstrip(), template[hole.end() :].lstrip()
        stands_alone = (
            re.search(r"(?:^|[(\[{,]|(?<![=!<>])=|\breturn)$", before) and after[:1] in ",)]}"
        )
        return (
            source.text(code)
            if stands_alone or code.kind not in _LOOSE
            else f"({source.text(code)})"
        )

    # A `...` that took nothing takes its comma with it.
    text = re.sub(r"\0\s*,\s*|(?:,\s*)?\0", "", HOLES.sub(fill, template)).strip()
    is_exposed = shape.token.kind in _LOOSE and found.holder and not found.bracketed
    return f"({text})" if is_exposed else text


def _written(source: Script, code: Expr) -> str:
    return source.text(code.bracketed or code)
