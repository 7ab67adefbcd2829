"""Writes a file whole or not at all."""

import os
import re
from contextlib import suppress

from sdscan.errors import ScanError

_PRECIOUS = (".toml", ".gd", ".py", ".rpy", ".tscn", ".tres", ".godot")


def write_atomically(path: str, content: bytes, *, durable: bool = True) -> None:
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            with open(path, "wb") as device:  # such as /dev/stdout, which must not be replaced
                device.write(content)
        else:
            _replace(os.path.realpath(path), content, durable)
    except OSError as error:
        raise ScanError(f"cannot write {path}: {error.strerror}") from error


def _replace(path: str, content: bytes, durable: bool) -> None:
    temporary = f"{path}.{os.urandom(4).hex()}.tmp"
    os.makedirs(os.path.dirname(path), exist_ok=True)
    try:
        with open(temporary, "xb") as file:
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        if os.path.exists(path):
            os.chmod(temporary, os.stat(path).st_mode)
        os.replace(temporary, path)
    except BaseException:
        with suppress(OSError):
            os.remove(temporary)
        raise


def final_name(path: str) -> str:
    """For the temporary file of an atomic write, the file that it will become."""
    return re.sub(r"\.[0-9a-f]{8}\.tmp$", "", path)


def clear_report(path: str) -> None:
    """Empty an earlier report, unless a slip has named a file that could not be made again."""
    if os.path.isfile(path):
        with suppress(OSError), open(path, "rb") as file:
            if path.endswith(_PRECIOUS) or b"# sdscan baseline" in file.read(24):
                raise ScanError(f"{path} is no report, and is not overwritten")
        write_atomically(path, b"", durable=False)
