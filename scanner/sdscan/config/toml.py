"""Reads TOML, and explains the slips that people make in it."""

import re
from typing import Any

import tomli

from sdscan.errors import ScanError


def parse_toml(text: str, name: str) -> dict[str, Any]:
    try:
        return tomli.loads(text)
    except (tomli.TOMLDecodeError, RecursionError) as error:
        raise ScanError(f"{name} is not valid TOML: {error}.{_hint(text, str(error))}") from error


def _hint(text: str, error: str) -> str:
    number = re.search(r"at line (\d+)", error)
    line = text.split("\n")[int(number[1]) - 1] if number else ""
    if re.match(r'\s*\[rules\.[^"\]]*/', line):
        return ' Quote an id that has a slash: [rules."quality/max-returns"].'
    if re.search(r"[“”‘’，＝［］【】\u3000\xa0]", line):
        return " That line has full-width punctuation or spaces; TOML takes only the ASCII forms."
    return " Put text with backslashes in 'single quotes'." if "\\" in line else ""
