"""What a command has to print and write, made where the rules run and carried out here."""

import sys
from contextlib import suppress

from sdscan.cli.terminal import complain
from sdscan.config.location import path_in_project
from sdscan.errors import ScanError
from sdscan.files.atomic import write_atomically
from sdscan.tuples import NamedTuple


class Delivery(NamedTuple):
    exit_code: int
    errors: list[str]
    printed: str
    written: dict[str, str]


def deliver(delivery: Delivery) -> int:
    for message in delivery.errors:
        complain(message)
    sys.stdout.write(delivery.printed)
    for path, text in delivery.written.items():
        write_atomically(path, text.encode(errors="backslashreplace"))
    return delivery.exit_code


def own_files(root: str, *written: str | None) -> list[str]:
    """Those of the files that a run writes which lie in the project."""
    inside = []
    for path in filter(None, written):
        with suppress(ScanError):
            inside.append(path_in_project(root, path))
    return inside
