"""`sdscan check`. A hook runs it at every commit, so it loads nothing that it can do without."""

from __future__ import annotations

import sys
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from sdscan.cli.terminal import ProgressBar, complain, wants_colour
from sdscan.config.request import Request
from sdscan.errors import ScanError
from sdscan.files.atomic import clear_report, write_atomically
from sdscan.reporting.formats import FORMATS, Style, render

if TYPE_CHECKING:
    from sdscan.engine.gate import Gate
    from sdscan.model.results import Result


class Output(NamedTuple):
    format: str = "text"
    output: str | None = None
    receipt: str | None = None
    show_known: bool = False


def read_plain_check(arguments: list[str]) -> tuple[Request, Output] | None:
    """Reads a well-formed `check` without typer, whose import takes as long as a cached run.

    The options are the fields of `Request` and `Output`. Anything else, help and mistakes
    included, is left to typer.
    """
    if arguments[:1] != ["check"]:
        return None
    given: dict[str, Any] = Request._field_defaults | Output._field_defaults
    words = iter(arguments[1:])
    for word in words:
        name = word[2:].replace("-", "_")
        if not word.startswith("-"):
            given["paths"] += (word,)
        elif not word.startswith("--") or "_" in word or name not in given or name == "paths":
            return None
        elif isinstance(given[name], bool):
            given[name] = True
        elif (value := next(words, "-")).startswith("-") or (
            name == "jobs" and not value.isdecimal()
        ):
            return None
        elif name == "select":
            given[name] += (value,)
        else:
            given[name] = int(value) if name == "jobs" else value
    request, output = (
        shape._make(given[field] for field in shape._fields) for shape in (Request, Output)
    )
    return (request, output) if given["format"] in FORMATS else None  # type: ignore[return-value]


def run_check(request: Request, output: Output) -> int:
    # Whatever goes wrong from here on, an earlier pass must not stay behind.
    for path in filter(None, (output.output, output.receipt)):
        clear_report(path)
    try:
        with request.open() as workspace:
            # After `open`, so that git works while these load.
            from sdscan.engine.gate import Gate
            from sdscan.engine.verdict import result_of

            gate = Gate(workspace, request, progress=ProgressBar())
            return _deliver(result_of(gate), output, gate)
    except ScanError as error:
        from sdscan.model.results import Result

        return _deliver(Result(errors=[str(error)]), output, None)


def _deliver(result: Result, output: Output, gate: Gate | None) -> int:
    for error in result.errors:
        complain(error)
    if output.output:
        text = render(result, output.format, Style(False, output.show_known))
        write_atomically(output.output, text.encode(errors="backslashreplace"))
    shown = "text" if output.output else output.format
    if gate or shown != "text":
        sys.stdout.write(render(result, shown, Style(wants_colour(sys.stdout), output.show_known)))
    if output.receipt and gate:
        from sdscan.engine.receipt import write_out

        own_files = []
        for path in filter(None, (output.receipt, output.output)):
            with suppress(ScanError):  # it is outside the project
                own_files.append(gate.workspace.relative(path))
        write_atomically(output.receipt, write_out(result, gate, own_files).encode())
    return result.exit_code
