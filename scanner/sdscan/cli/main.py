"""The entry point: sets up the streams, and turns every failure into an exit code."""

import gc
import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from sdscan.errors import ScanError, describe


def main() -> None:
    # A run is short and makes little garbage; collecting would take a tenth of a cached one.
    gc.set_threshold(1_000_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a pipe its legacy code page, but pre-commit and Git Bash read UTF-8.
            is_chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if is_chosen else "utf-8", errors="backslashreplace")
    code = _guarded(sys.argv[1:])
    with suppress(OSError):
        sys.stdout.flush()
        sys.stderr.flush()
    os._exit(code)  # all is written and closed; freeing each object would add a tenth to a run


def _guarded(arguments: list[str]) -> int:
    from sdscan.cli.terminal import complain

    try:
        code = _run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 2
    except ScanError as error:
        complain(str(error))
        return 2
    except Exception as error:
        if os.environ.get("SDSCAN_DEBUG"):
            raise
        complain(f"sdscan failed: {describe(error)}. Set SDSCAN_DEBUG=1 to see a traceback.")
        return 2
    return code


def _run(arguments: list[str]) -> int:
    if everyday := _without_typer(arguments):
        return everyday()
    from sdscan.cli.app import run

    return run(arguments)


def _without_typer(arguments: list[str]) -> Callable[[], int] | None:
    """The commands that hooks and gate scripts run."""
    from sdscan.cli.plain import read_plainly
    from sdscan.model import request as shapes

    match arguments:
        case ["check", *rest] if checking := read_plainly(rest, shapes.Output):
            from sdscan.cli.check import run_check

            command = partial(run_check, *checking)
        case ["gate", *rest] if gating := read_plainly(rest, shapes.Gating, shapes.GATE_REQUEST):
            from sdscan.cli.gate import run_gate

            command = partial(run_gate, *gating)
        case ["fix", *rest] if fixing := read_plainly(rest, shapes.Fixing, shapes.WRITING_REQUEST):
            from sdscan.cli.fix import run_fix

            command = partial(run_fix, *fixing)
        case ["baseline", "accept" | "prune" as verb, *rest] if (
            pruning := read_plainly(rest, shapes.Pruning, shapes.WRITING_REQUEST)
        ) and not (verb == "accept" and "--forget" in rest):
            from sdscan.cli.upkeep import run_accept, run_prune

            is_accept = verb == "accept"
            command = partial(run_accept, pruning[0]) if is_accept else partial(run_prune, *pruning)
        case ["receipt", "verify", *files] if len(files) < 2 and not "".join(files).startswith("-"):
            from sdscan.cli.receipt import run_verify

            command = partial(run_verify, shapes.Request(), "".join(files))
        case _:
            return None
    return command
