"""The entry point: sets up the streams, and turns every failure into an exit code."""

import gc
import io
import os
import sys
from contextlib import suppress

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
    from sdscan.cli.plain import read_plainly
    from sdscan.model.request import GATE_REQUEST, WRITING_REQUEST, Fixing, Gating, Output, Pruning

    command, *rest = arguments or [""]
    if command == "check" and (checking := read_plainly(rest, Output)):
        from sdscan.cli.check import run_check

        return run_check(*checking)
    if command == "gate" and (gating := read_plainly(rest, Gating, GATE_REQUEST)):
        from sdscan.cli.gate import run_gate

        return run_gate(*gating)
    if command == "fix" and (fixing := read_plainly(rest, Fixing, WRITING_REQUEST)):
        from sdscan.cli.fix import run_fix

        return run_fix(*fixing)
    if command == "baseline" and (pruning := read_plainly(rest[1:], Pruning, WRITING_REQUEST)):
        from sdscan.cli.upkeep import run_accept, run_prune

        if rest[:1] == ["prune"]:
            return run_prune(*pruning)
        if rest[:1] == ["accept"] and "--forget" not in rest:
            return run_accept(pruning[0])
    from sdscan.cli.app import run

    return run(arguments)
