"""The rule `doc-references`."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from sdscan import Example, Fact, Names, Project, Report, Rule, Source, option, typed_path

from ._mentions import Mentions
from ._provided import Providing

_CODE = r"(`+)(?!`)([^\n]{1,300}?)(?<!`)\1(?!`)"
_LINK_TEXT = r"(?:(?<![A-Za-z0-9_\\\])])\[[^\[\]]{0,300}|\))\]"  # not `table[index](argument)`
_LINK = _LINK_TEXT + r"\(\s*(?:<([^<>\n]*)>|((?:[^\s()]|\([^\s()]*\))+))"
_DEFINITION = r"(?m:^ {0,3}\[(?!\^)[^\]\n]+\]:[ \t]*<?([^\s<>]+[./][^\s<>]*))"
_FILE = r"((?:res://)?[\w./-]*\w\.(?:gd|py|rpym?|tscn|tres|gdshader))(?:::?([^\W\d][\w.]*)(?:\(.*\))?|:\d+(?:-\d+)?)?"
_METHOD = r"([A-Z]\w*[a-z]\w*(?:\.[A-Z]\w*)*)\.(\w+)\(.*\)"
_IGNORED = "names a path that git ignores; list it in `provided`"
_BASE = "names a method that a base of unknown members may have; list it in `provided`"
_GODOT_3 = "names a class that Godot 3 may have; list it in `provided`"
_BOARD = "class_name Board\n\nfunc generate():\n\tpass\n"


class DocReferences(Providing, Rule[Source]):
    """What the docs point at still exists.

    Renaming a function breaks no build, only the document that explains it. In Markdown this checks
    relative links, and code spans of three forms: `board.gd`, `board.gd:generate` and
    `Board.generate()`. Godot's own classes and names that the project imports are left alone. A
    path that git ignores, or a method that a base of unknown members may have, counts as
    unjudged.
    """

    id = "doc-references"
    fix = "Point at the new name, or remove the mention."
    languages = frozenset({"markdown"})
    judges_alone = languages
    opt_in = True
    ignore = option(Names(), "Names and file names that docs may mention although they are absent.")

    passing = (
        Example(
            {
                "a.md": "[It](board.gd#L1): `Board.generate()`, `Time.get_ticks_msec()`.\n",
                "board.gd": _BOARD,
            }
        ),
    )
    failing = (
        Example(
            {
                "a.md": """
                [plan](old.md)  # <-
                `board.gd:shuffle`  # <-
                `Board.make()`  # <-
                """,
                "board.gd": _BOARD,
            }
        ),
    )

    def collect(self, source: Source) -> Iterator[Fact]:
        visible = source.without(source.comments)
        mention = re.compile(f"{_CODE}|{_LINK}|{_DEFINITION}")
        for prose in source.prose:
            for at, found in source.matches(mention, prose, data=visible):
                text = found[found.lastindex or 0].strip()
                if not found[1]:
                    if not re.match(r"[\w+.-]+:|#|//|.*[{}]", text):
                        target = at._replace(start_byte=at.end_byte - len(text.encode()))
                        yield Fact(source.place(target), text, "link")
                elif re.fullmatch(f"{_FILE}|{_METHOD}", text):
                    yield Fact(source.place(at), text, "code")

    def check_project(self, project: Project) -> Iterator[Report]:
        known = _Known(project)
        faults = [(fact, known.fault(fact)) for fact in project.facts(self, Fact)]
        unseen = project.unseen(fault.missing for _, fault in faults if fault and fault.missing)
        for fact, fault in faults:
            name = re.split(r"[:(#]", fact.name)[0]
            if not fault or self.ignore.match(name) or (fault.missing or name) in self.provided:
                continue
            if doubt := _IGNORED if fault.missing in unseen else fault.doubt:
                project.pass_over([fact.at.file], doubt, in_part=True)
            else:
                yield Report(fact.at, fault.message, fact.name)


class _Fault(NamedTuple):
    message: str
    missing: str = ""  # the path, if it is a file that is missing
    doubt: str = ""  # why it cannot be told after all


class _Known:
    def __init__(self, project: Project) -> None:
        self._project = project

    def fault(self, fact: Fact) -> _Fault | None:
        if fact.kind == "link":
            return self._link_fault(fact)
        if found := re.fullmatch(_FILE, fact.name):
            path = re.sub(r"^(?:\.*/)+", "", typed_path(found[1]))
            files = [
                f
                for f in self._by_name.get(posixpath.basename(path), ())
                if f"/{f}".endswith(f"/{path}")
            ]
            if not files:
                return _Fault(f"there is no file `{found[1]}`", path)
            if found[2] and not any(self._file_has(file, found[2]) for file in files):
                return _Fault(f"{files[0]} has no `{found[2]}`")
        elif found := re.fullmatch(_METHOD, fact.name):
            return self._method_fault(found[1], found[2])
        return None

    def _link_fault(self, fact: Fact) -> _Fault | None:
        from urllib.parse import unquote

        target = typed_path(unquote(re.split(r"[#?]", fact.name)[0]).removeprefix("./"))
        path = posixpath.normpath(posixpath.join(posixpath.dirname(fact.at.file), target)).lstrip(
            "/"
        )
        if (
            path.startswith("..")
            or path in ("", ".")
            or path in self._project.files
            or path in self._folders
        ):
            return None
        return _Fault(f"the link to `{fact.name}` leads nowhere", path)

    def _file_has(self, path: str, name: str) -> bool:
        scopes = self._project.outlines([path]).get(path, {})
        if any(f".{scope}".endswith(f".{name}") for scope in scopes):
            return True
        members = (each for own in self._project.classes_in([path]).values() for each in own)
        return name.rpartition(".")[2] in {each.rpartition(".")[2] for each in members}

    def _method_fault(self, owner: str, method: str) -> _Fault | None:
        if classes := self._mentions.classes_named(owner):
            verdicts = {self._project.has_member(each, method) for each in classes}
            fault = _Fault(f"`{owner}` has no method `{method}`")
            return (
                None
                if True in verdicts
                else fault._replace(doubt=_BASE if None in verdicts else "")
            )
        if self._mentions.is_out_of_sight(owner):
            return None
        is_old = any(map(self._project.godot.is_godot_3, self._project.files_in("gdscript")))
        return _Fault(f"there is no class `{owner}`", doubt=_GODOT_3 if is_old else "")

    @cached_property
    def _mentions(self) -> Mentions:
        return Mentions(self._project)

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        by_name: dict[str, list[str]] = {}
        for path in sorted(self._project.files):
            by_name.setdefault(path.rpartition("/")[2], []).append(path)
        return by_name

    @cached_property
    def _folders(self) -> set[str]:
        parents = {path.rpartition("/")[0] for path in self._project.files}
        return {p.rsplit("/", up)[0] for p in parents for up in range(p.count("/") + 1)}
