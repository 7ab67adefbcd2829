"""`sdscan gate`."""

from __future__ import annotations

import sys
from functools import partial
from typing import TYPE_CHECKING

from sdscan.cli.delivery import Delivery, deliver, own_files
from sdscan.cli.receipt import usual_receipt
from sdscan.cli.terminal import open_scanner, wants_colour
from sdscan.errors import ScanError
from sdscan.files.atomic import clear_report
from sdscan.model.request import Gating, Request
from sdscan.reporting.style import Style

if TYPE_CHECKING:
    from sdscan.engine.workspace import Workspace
    from sdscan.model.review import Review


def run_gate(request: Request, gating: Gating) -> int:
    style = Style(wants_colour(sys.stdout), verbose=gating.verbose)
    try:
        with open_scanner(request._replace(strict=True), is_wary=True) as scanner:
            # Whatever goes wrong from here on, an earlier pass must not stay behind.
            if receipt := gating.receipt or usual_receipt(scanner.location.root):
                clear_report(receipt)
            if gating.approve is not None and not gating.approve.strip():
                raise ScanError("--approve needs the reason why the team agreed")
            work = partial(_gate, gating=gating._replace(receipt=receipt), style=style)
            return deliver(scanner.run(work))
    except ScanError as error:
        from sdscan.model.results import Result
        from sdscan.model.review import Review

        return deliver(_delivery(Review(Result(errors=[str(error)])), gating, style))


def _gate(workspace: Workspace, gating: Gating, style: Style) -> Delivery:
    from sdscan.engine.receipt import write_out
    from sdscan.gate.review import review
    from sdscan.reporting.review import record_of

    found, judgement = review(workspace, gating.base)
    found = found._replace(approval=(gating.approve or "").strip())
    delivery = _delivery(found, gating, style._replace(line_of=judgement.scan.evidence.line))
    if gating.receipt:
        left_out = own_files(workspace.files.root, gating.receipt)
        more = {"verdict": found.verdict, "gate": record_of(found)}
        delivery.written[gating.receipt] = write_out(found.check, judgement, left_out, more)
    return delivery


def _delivery(review: Review, gating: Gating, style: Style) -> Delivery:
    from sdscan.reporting.review import as_json, as_text

    text = as_text(review, style) if review.check.root and gating.format == "text" else ""
    printed = as_json(review) if gating.format == "json" else text
    return Delivery(review.exit_code, list(review.check.errors), printed, {})
