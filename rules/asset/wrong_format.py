"""The rule `asset/wrong-format`."""

from collections.abc import Iterator

from sdscan import Example, Report, Rule, Source

_FAMILIES = {"jpeg": "jpg", "apng": "png", "oga": "ogg", "opus": "ogg"}
_PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
_LFS_POINTER = b"version https://git-lfs"


class WrongFormat(Rule[Source]):
    """An image or a sound is what its extension says.

    A PNG that is named `.jpg`, or a saved error page, loads in one tool and fails in the next.
    A Git LFS pointer is fine.
    """

    id = "asset/wrong-format"
    fix = "Export the file again in that format, or give it the right extension."
    languages = frozenset({"asset"})

    passing = (Example({"a.png": _PNG, "b.ogg": _LFS_POINTER + b".github.com/spec/v1\n"}),)
    failing = (Example({"a.jpg": _PNG, "b.mp3": "<html>"}, reported=("a.jpg", "b.mp3")),)

    def check(self, source: Source) -> Iterator[Report]:
        from filetype import guess_extension

        head, extension = source.data, source.path.rpartition(".")[2].lower()
        guessed = guess_extension(head) if head else None
        actual, claimed = _FAMILIES.get(guessed or "", guessed), _FAMILIES.get(extension, extension)
        if actual == claimed or head.startswith(_LFS_POINTER):
            return
        if claimed == "flac" and head.startswith(b"ID3"):
            return  # tags may come first
        # These have no one signature, so only content that is known to be something else counts.
        is_page = head.lstrip().lower().startswith((b"<!doctype html", b"<html"))
        if not actual and head and claimed in ("svg", "mp3", "avif") and not is_page:
            return
        content = f"holds {actual.upper()} data" if actual else f"is not {claimed.upper()} data"
        yield Report(
            None, f"this .{extension} file {content if head else 'is empty'}", actual or ""
        )
