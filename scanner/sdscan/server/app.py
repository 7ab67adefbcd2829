"""The messages that the server answers."""

from __future__ import annotations

import asyncio
import gc

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from sdscan.server.actions import KINDS, Actions
from sdscan.server.session import Session
from sdscan.version import VERSION

# Seldom enough to keep a scan quick; old objects often, since a whole scan turns into garbage.
_COLLECTION_THRESHOLDS = (20_000, 1, 1)


def serve() -> None:
    gc.set_threshold(*_COLLECTION_THRESHOLDS)
    server = LanguageServer("sdscan", VERSION, types.TextDocumentSyncKind.Full)
    session = Session(server)
    actions = Actions(session)
    _follow_settings(server, session, actions)
    _follow_files(server, session)

    offered = types.CodeActionOptions(KINDS, resolve_provider=True)

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, offered)
    async def offer(params: types.CodeActionParams) -> list[types.CodeAction]:
        return await actions.at(params)

    @server.feature(types.CODE_ACTION_RESOLVE)
    async def resolve(action: types.CodeAction) -> types.CodeAction:
        return await actions.resolved(action)

    server.start_io()


def _follow_settings(server: LanguageServer, session: Session, actions: Actions) -> None:
    running: list[asyncio.Task[None]] = []

    def configure(settings: object) -> None:
        own = settings.get("sdscan", settings) if isinstance(settings, dict) else None
        if isinstance(own, dict) and "showAccepted" in own:
            session.shows_accepted = bool(own["showAccepted"])

    @server.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        configure(params.initialization_options)
        of_text = params.capabilities.text_document
        support = of_text and of_text.code_action and of_text.code_action.resolve_support
        actions.is_lazy = bool(support and "edit" in support.properties)
        running.append(asyncio.create_task(session.serve()))

    @server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
    def reconfigure(params: types.DidChangeConfigurationParams) -> None:
        configure(params.settings)
        session.wake()

    @server.feature(types.SHUTDOWN)
    def shut_down(_: None) -> None:
        while running:
            running.pop().cancel()
        session.close()


def _follow_files(server: LanguageServer, session: Session) -> None:
    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def typed(_: types.DidChangeTextDocumentParams) -> None:
        session.wake()

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        session.publish(params.text_document.uri, [])
        session.wake(is_disk_changed=True)

    for message in (
        types.TEXT_DOCUMENT_DID_OPEN,
        types.TEXT_DOCUMENT_DID_SAVE,
        types.WORKSPACE_DID_CHANGE_WATCHED_FILES,
        types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS,
    ):
        server.feature(message)(lambda _: session.wake(is_disk_changed=True))
