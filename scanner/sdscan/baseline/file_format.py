"""The baseline as text. See docs/baseline.md."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate, compress, pairwise
from sys import intern

from sdscan.baseline.entry import Baseline, Debt, Entry
from sdscan.baseline.fingerprint import SIZE
from sdscan.errors import ScanError
from sdscan.model.bulk import maker
from sdscan.model.findings import Key, Slot
from sdscan.patterns import normalize_path

VERSION = 2
_HEADING = "# sdscan baseline, format "
HEADER = f"{_HEADING}{VERSION}"
# What follows the fingerprint tells each entry's format, so a merge may mix them.
_TAG = ";"
CONFLICT_MARKERS = ("<<<<<<<", "|||||||", "=======", ">>>>>>>")

_ITEM = r"(.*)(?:=(?P<metric>[0-9]+)(?:/(?P<weight>[0-9]+))?|\*(?P<count>[1-9][0-9]{0,6}))"
_UNSAFE_IN_KEY = r"[%|\\\x00-\x1f\x7f\x85\u2028\u2029]|^[\s#<=>]|\s$"
_UNSAFE_IN_SUBJECT = r"[%|,\s\x00-\x1f\x7f]"
_as_key, _as_entry = maker(Key), maker(Entry)


class NeedsMerge(ScanError):
    """The file holds two versions of something."""


def parse(text: str, name: str) -> Baseline:
    lines = text.split("\n")
    if "<<<<<<<" in text and any(line.startswith(CONFLICT_MARKERS[0]) for line in lines):
        raise NeedsMerge(f"{name} holds conflict markers. Run `sdscan baseline prune` to merge it.")
    check_header(lines, name)
    entries = parse_lines(enumerate(lines, 1), name)
    baseline = dict(entries)
    if len(baseline) < len(entries):
        raise NeedsMerge(f"{name} holds a key twice. Run `sdscan baseline prune` to merge it.")
    return baseline


def stretches_of(baseline: Baseline, data: bytes) -> dict[str, tuple[int, int]]:
    """Where in `data`, from which `baseline` was parsed, each file's entries begin and end."""
    offsets = pairwise(accumulate(map(len, data.splitlines(keepends=True)), initial=0))
    lines = compress(offsets, map(_entry_in, data.decode().split("\n")))
    stretches: dict[str, tuple[int, int]] = {}
    for key, (start, end) in zip(baseline, lines, strict=True):
        first_start, _ = stretches.get(key.file, (start, end))
        stretches[key.file] = (first_start, end)
    return stretches


def is_format_1(text: str) -> bool:
    return text.lstrip().partition("\n")[0].strip() == f"{_HEADING}1"


def check_header(lines: Iterable[str], name: str) -> None:
    written = (line.strip() for line in lines if not line.startswith(CONFLICT_MARKERS))
    first = next(filter(None, written), HEADER)
    if first not in (HEADER, f"{_HEADING}1"):
        newer = re.fullmatch(r"# sdscan baseline, format (\d+)", first)
        raise ScanError(
            f"{name} has format {newer[1]}, which is newer than this release. Upgrade sdscan."
            if newer
            else f"{name} is not a baseline: its first line is not `{HEADER}`"
        )


def parse_lines(lines: Iterable[tuple[int, str]], name: str) -> list[tuple[Key, Entry]]:
    entries = []
    for number, line in lines:
        if entry := _entry_in(line):
            try:
                entries.append(_parse_line(entry))
            except ValueError:
                raise ScanError(
                    f"{name}:{number} is not a baseline entry. Restore the file from git, or "
                    "delete that line and run `sdscan baseline accept`."
                ) from None
    return entries


def _entry_in(line: str) -> str:
    """Nothing, for a comment or a blank line."""
    text = line.strip()
    return "" if text.startswith("#") else text


def _parse_line(line: str) -> tuple[Key, Entry]:
    written_key, debt, sketch = (line if line.isascii() else normalize_path(line)).rsplit(None, 2)
    path, rule, *scope = written_key.replace("\\", "/").split("|")
    if len(scope) > 1 or len(sketch) < SIZE or not (path and rule):
        raise ValueError(line)
    path, rule = intern(path), intern(rule)  # so that the cache holds each once
    marks = sketch[SIZE:]
    key = _as_key((_unescape(path), rule, _unescape("".join(scope))))
    entry = (_parse_debt(debt), sketch[:SIZE], marks.lstrip(":;"), not marks.startswith(_TAG))
    return key, _as_entry(entry)


@lru_cache(maxsize=4096)
def _parse_debt(text: str) -> Debt:
    debt: Debt = {}
    for item in text.split(","):
        found = re.fullmatch(_ITEM, item)
        if not found:
            raise ValueError(item)
        metric, weight = (int(each) if each else None for each in found.group("metric", "weight"))
        slot = Slot(_unescape(found[1]), metric, weight)
        debt[slot] = debt.get(slot, 0) + int(found["count"] or 1)
    return debt


def render(baseline: Baseline) -> str:
    lines = sorted(
        f"{render_key(key)}\t{render_debt(debt)}\t{sketch}{':' if is_former else _TAG}{marks}"
        for key, (debt, sketch, marks, is_former) in baseline.items()
    )
    return "\n".join([HEADER, *lines, ""])


def render_key(key: Key) -> str:
    return "|".join(_escape(part, _UNSAFE_IN_KEY) for part in key if part)


def render_debt(debt: Debt) -> str:
    items = []
    for (subject, metric, weight), count in debt.items():
        size = metric if weight is None else f"{metric}/{weight}"
        subject = _escape(subject, _UNSAFE_IN_SUBJECT)
        items += [f"{subject}*{count}"] if metric is None else [f"{subject}={size}"] * count
    return ",".join(sorted(items))


def _escape(text: str, unsafe: str) -> str:
    return re.sub(unsafe, lambda found: "%" + found[0].encode().hex("%").upper(), text)


def _unescape(text: str) -> str:
    if "%" not in text:
        return text
    return re.sub(r"(?:%\w\w)+", lambda run: bytes.fromhex(run[0].replace("%", "")).decode(), text)
