"""`sdscan check`. A hook runs it at every commit, so it loads nothing that it can do without."""

from __future__ import annotations

import sys
from functools import partial
from typing import TYPE_CHECKING

from sdscan.cli.delivery import Delivery, deliver, own_files
from sdscan.cli.terminal import open_scanner, wants_colour
from sdscan.errors import ScanError
from sdscan.files.atomic import clear_report
from sdscan.model.request import Output, Request
from sdscan.reporting.formats import render
from sdscan.reporting.shared import MOST_FIXES_COUNTED, shown
from sdscan.reporting.style import Style

if TYPE_CHECKING:
    from sdscan.engine.scanner import Scanner
    from sdscan.engine.workspace import Workspace
    from sdscan.model.results import Result


def run_check(request: Request, output: Output) -> int:
    with open_scanner(request, is_wary=bool(output.receipt)) as scanner:
        if not output.watch:
            return check_once(scanner, output)
        from sdscan.cli.watch import watch

        return watch(scanner, request, output, partial(check_once, scanner, output))


def check_once(scanner: Scanner, output: Output) -> int:
    # Whatever goes wrong from here on, an earlier pass must not stay behind.
    for path in filter(None, (output.output, output.receipt)):
        clear_report(path)
    style = Style(wants_colour(sys.stdout), output.show_known, output.verbose)
    try:
        delivery = scanner.run(partial(_check, output=output, style=style))
    except ScanError as error:
        from sdscan.model.results import Result

        delivery = _delivery(Result(errors=[str(error)]), output, style)
    return deliver(delivery)


def _check(workspace: Workspace, output: Output, style: Style) -> Delivery:
    from sdscan.engine.judgement import judge_quickly
    from sdscan.engine.verdict import result_of

    result = result_of(judgement := judge_quickly(workspace))
    tells_of_fixes = output.format in ("text", "json") or output.output
    if tells_of_fixes and not result.errors and (listed := shown(result, style)):
        from sdscan.fixes.offers import Offers

        most = None if output.format == "json" else MOST_FIXES_COUNTED
        findings = [judged.finding for judged in listed]
        result = result._replace(fixable=Offers(workspace, judgement.scan).count(findings, most))
    delivery = _delivery(result, output, style._replace(line_of=judgement.scan.evidence.line))
    if output.receipt:
        from sdscan.engine.receipt import write_out

        left_out = own_files(workspace.files.root, output.receipt, output.output)
        delivery.written[output.receipt] = write_out(result, judgement, left_out)
    return delivery


def _delivery(result: Result, output: Output, style: Style) -> Delivery:
    written, shown = {}, output.format
    if output.output:
        written[output.output] = render(result, output.format, style._replace(colour=False))
        shown = "text"
    has_only_errors = shown == "text" and not result.root
    printed = "" if has_only_errors else render(result, shown, style)
    return Delivery(result.exit_code, list(result.errors), printed, written)
