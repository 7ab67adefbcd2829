"""Code actions: a fix, all the fixes of a file, and a suppression."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

from lsprotocol import types

from sdscan.model.findings import Finding
from sdscan.server import work
from sdscan.server.project import encoding_of
from sdscan.server.session import OpenFile, Session

FIX_ALL = f"{types.CodeActionKind.SourceFixAll.value}.sdscan"
_QUICK_FIX = types.CodeActionKind.QuickFix.value
KINDS = [_QUICK_FIX, FIX_ALL]


class Actions:
    """A fix is tried by a scan when it is chosen; if the editor cannot wait, beforehand."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.is_lazy = False

    async def at(self, asked: types.CodeActionParams) -> list[types.CodeAction]:
        uri, only = asked.text_document.uri, asked.context.only
        lines = range(asked.range.start.line + 1, asked.range.end.line + 2)
        if (file := self._session.open_files().get(uri)) is None:
            return []
        found = await self._session.run(file, partial(work.remedies, path=file.path, lines=lines))
        if found is None:
            return []
        actions = [_fix(f"Fix: {each.message}", _QUICK_FIX, uri, each) for each in found.fixable]
        if found.has_more:
            # Editors leave a source action out of the menu at the cursor.
            kind = FIX_ALL if only and _is_among(FIX_ALL, only) else _QUICK_FIX
            actions.append(_fix("Fix all in this file (sdscan)", kind, uri, None))
        actions += self._suppressions(uri, file, found.suppressible)
        wanted = [each for each in actions if not only or _is_among(each.kind or "", only)]
        if self.is_lazy:
            return wanted
        return [each for action in wanted if (each := await self.resolved(action)).edit]

    def _suppressions(
        self, uri: str, file: OpenFile, findings: list[Finding]
    ) -> list[types.CodeAction]:
        buffer = self._session.buffer(file)
        once = {(each.rule, each.line): each for each in findings}
        return [
            types.CodeAction(
                f"Suppress {each.rule} here, with a reason",
                _QUICK_FIX,
                edit=types.WorkspaceEdit({uri: [buffer.suppression(each)]}),
            )
            for each in once.values()
        ]

    async def resolved(self, action: types.CodeAction) -> types.CodeAction:
        if action.edit or not action.data:
            return action
        uri, fields = action.data["uri"], action.data["finding"]
        if (file := self._session.open_files().get(uri)) is None:
            return action
        only = _finding_of(fields) if fields else None
        new = await self._session.run(file, partial(work.mended, path=file.path, only=only))
        if new is not None and self._session.open_files().get(uri) == file:
            edits = self._session.buffer(file).edits_to(
                new.decode(encoding_of(file.path, file.text))
            )
            action.edit = types.WorkspaceEdit({uri: edits})
        return action


def _fix(title: str, kind: str, uri: str, finding: Finding | None) -> types.CodeAction:
    data = {"uri": uri, "finding": list(finding) if finding else None}
    return types.CodeAction(title, kind, is_preferred=bool(finding), data=data)


def _finding_of(fields: Sequence[Any]) -> Finding:
    """JSON has turned its tuples into lists."""
    finding = Finding(*fields)
    return finding._replace(edits=tuple((start, end, text) for start, end, text in finding.edits))


def _is_among(kind: str, wanted: Sequence[str]) -> bool:
    return any(f"{kind}.".startswith(f"{getattr(each, 'value', each)}.") for each in wanted)
