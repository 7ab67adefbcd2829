"""The gate as a Python call."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TypedDict, Unpack

from sdscan.config.request import Request
from sdscan.engine.gate import Gate
from sdscan.engine.verdict import result_of
from sdscan.errors import ScanError
from sdscan.model.results import Result


class Switches(TypedDict, total=False):
    config: str
    no_baseline: bool
    no_cache: bool
    jobs: int
    tracked: bool
    staged: bool
    strict: bool


def check(
    root: str | os.PathLike[str] = ".",
    *,
    paths: Sequence[str] = (),
    select: Sequence[str] = (),
    **switches: Unpack[Switches],
) -> Result:
    """Run `sdscan check` as if in the folder `root`. The keywords are its options.

    It raises nothing for a bad project: the verdict is then `error`, and `errors` says why.
    """
    start = os.fspath(root)
    paths, select = ([each] if isinstance(each, str) else each for each in (paths, select))
    request = Request([os.path.join(start, path) for path in paths], select, **switches)
    try:
        if not os.path.isdir(start):
            raise ScanError(f"{start} is not a folder")
        with request.open(start) as workspace:
            return result_of(Gate(workspace, request))
    except ScanError as error:
        return Result(errors=[str(error)])
