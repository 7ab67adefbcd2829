"""Turns a file as it was saved into UTF-8 with LF line ends, or says why that cannot be done."""

import codecs

from sdscan.errors import Unknowable, Unreadable
from sdscan.model.limits import MEGABYTE, size_limit


def decode(content: bytes, language: str) -> bytes:
    if language == "asset":
        return content
    if len(content) > size_limit(language):
        raise Unknowable(f"it is larger than the limit of {size_limit(language) // MEGABYTE} MB")
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise Unreadable("it is UTF-16; save it as UTF-8")
    if b"\0" in content:
        raise Unreadable("it holds NUL bytes, so it is binary or UTF-16; save it as UTF-8 text")
    content = unify_line_ends(content)
    try:
        if language == "python":
            from importlib.util import decode_source

            return decode_source(content).encode()
        return content.decode("utf-8-sig").encode()
    except (UnicodeError, SyntaxError, LookupError) as error:
        raise Unreadable(_why_not_text(content, error)) from error


def unify_line_ends(content: bytes) -> bytes:
    return content.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in content else content


def _why_not_text(content: bytes, error: Exception) -> str:
    text = content.decode(errors="replace")
    if (first := text.find("\ufffd")) < 0:
        return f"its coding line is wrong ({error})"
    line = text.count("\n", 0, first) + 1
    return f"line {line} is not UTF-8 (GBK or another legacy encoding?); save the file as UTF-8"
