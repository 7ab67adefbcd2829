"""`sdscan check`. A hook runs it at every commit, so it loads nothing that it can do without."""

from __future__ import annotations

import sys
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from sdscan.cli.terminal import complain, open_scanner, wants_colour
from sdscan.errors import ScanError
from sdscan.files.atomic import clear_report, write_atomically
from sdscan.model.request import FORMATS, Output, Request
from sdscan.reporting.formats import render
from sdscan.reporting.style import Style

if TYPE_CHECKING:
    from sdscan.engine.scanner import Scanner
    from sdscan.engine.workspace import Workspace
    from sdscan.model.results import Result


class Delivery(NamedTuple):
    """All that a check prints and writes."""

    exit_code: int
    errors: list[str]
    printed: str
    written: dict[str, str]


def read_plain_check(arguments: list[str]) -> tuple[Request, Output] | None:
    """Reads a well-formed `check` without typer, whose import takes as long as a cached run.

    Anything else, help and mistakes included, is left to typer.
    """
    words = iter(arguments)
    if next(words, None) != "check":
        return None
    given: dict[str, Any] = Request._field_defaults | Output._field_defaults
    fields = {f"--{field.replace('_', '-')}": field for field in given if field != "paths"}
    for word in words:
        if not word.startswith("-"):
            given["paths"] += (word,)
        elif not (field := fields.get(word)):
            return None
        elif isinstance(given[field], bool):
            given[field] = True
        elif (value := _value(given[field], next(words, "-"))) is None:
            return None
        else:
            given[field] = value
    request = Request._make(given[field] for field in Request._fields)
    output = Output._make(given[field] for field in Output._fields)
    return (request, output) if output.format in FORMATS else None


def _value(before: object, word: str) -> object:
    if word.startswith("-"):
        return None
    if isinstance(before, int):
        return int(word) if word.isdecimal() else None
    return (*before, word) if isinstance(before, tuple) else word


def run_check(request: Request, output: Output) -> int:
    with open_scanner(request) as scanner:
        if not output.watch:
            return check_once(scanner, output)
        from sdscan.cli.watch import watch

        return watch(scanner, request, output, partial(check_once, scanner, output))


def check_once(scanner: Scanner, output: Output) -> int:
    # Whatever goes wrong from here on, an earlier pass must not stay behind.
    for path in filter(None, (output.output, output.receipt)):
        clear_report(path)
    style = Style(wants_colour(sys.stdout), output.show_known)
    try:
        delivery = scanner.run(partial(_check, output=output, style=style))
    except ScanError as error:
        from sdscan.model.results import Result

        delivery = _delivery(Result(errors=[str(error)]), output, style)
    for message in delivery.errors:
        complain(message)
    sys.stdout.write(delivery.printed)
    for path, text in delivery.written.items():
        write_atomically(path, text.encode(errors="backslashreplace"))
    return delivery.exit_code


def _check(workspace: Workspace, output: Output, style: Style) -> Delivery:
    from sdscan.config.location import path_in_project
    from sdscan.engine.judgement import judge
    from sdscan.engine.verdict import result_of

    result = result_of(judgement := judge(workspace))
    delivery = _delivery(result, output, style._replace(line_of=judgement.scan.evidence.line))
    if output.receipt:
        from sdscan.engine.receipt import write_out

        own_files = []
        for path in filter(None, (output.receipt, output.output)):
            with suppress(ScanError):  # it is outside the project
                own_files.append(path_in_project(workspace.files.root, path))
        delivery.written[output.receipt] = write_out(result, judgement, own_files)
    return delivery


def _delivery(result: Result, output: Output, style: Style) -> Delivery:
    written, shown = {}, output.format
    if output.output:
        written[output.output] = render(result, output.format, style._replace(colour=False))
        shown = "text"
    has_only_errors = shown == "text" and not result.root
    printed = "" if has_only_errors else render(result, shown, style)
    return Delivery(result.exit_code, list(result.errors), printed, written)
