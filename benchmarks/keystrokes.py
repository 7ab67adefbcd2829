"""Times `sdscan server` from a change to its diagnostics, and watches its memory."""

import asyncio
import statistics
import subprocess
import time
from itertools import product

from lsprotocol import types
from pygls.lsp.client import LanguageClient
from timing import Run, measure

FILES, EDITS_IN_EACH, LAPS = 20, 10, 8
CHANGES = {
    "a comment typed": "# edit {}\n{}",
    "a declaration typed": "{1}\nconst ADDED_{0} := 1\n",
}


class Typist(LanguageClient):
    def __init__(self):
        super().__init__("benchmark", "1")
        self.published = asyncio.Queue()
        self.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(
            lambda params: self.published.put_nowait(params)
        )

    async def seconds_for(self, uri, version, text):
        start = time.perf_counter()
        if version:
            document = types.VersionedTextDocumentIdentifier(version, uri)
            changes = [types.TextDocumentContentChangeWholeDocument(text)]
            self.text_document_did_change(types.DidChangeTextDocumentParams(document, changes))
        else:
            opened = types.TextDocumentItem(uri, "gdscript", version, text)
            self.text_document_did_open(types.DidOpenTextDocumentParams(opened))
        while (shown := await self.published.get()).version != version or shown.uri != uri:
            continue
        return time.perf_counter() - start

    async def edit(self, path, form, lap):
        """Opens a file, changes it again and again, and closes it."""
        uri, text, times = path.as_uri(), path.read_text("utf-8"), []
        await self.seconds_for(uri, 0, text)
        for version in range(1, EDITS_IN_EACH + 1):
            typed = form.format(f"{lap}_{version}", text)
            times.append(await self.seconds_for(uri, version, typed))
        document = types.TextDocumentIdentifier(uri)
        self.text_document_did_close(types.DidCloseTextDocumentParams(document))
        return times

    def megabytes(self):
        command = ["ps", "-o", "rss=", "-p", str(self._server.pid)]
        return int(subprocess.check_output(command)) // 1000


def _glossary(bench):
    return (bench.root / "glossary.md").read_text("utf-8")


async def _type_in(bench):
    typist = Typist()
    await typist.start_io("sdscan", "server")
    folders = [types.WorkspaceFolder(bench.root.as_uri(), "bench")]
    await typist.initialize_async(
        types.InitializeParams(types.ClientCapabilities(), workspace_folders=folders)
    )
    larger = bench.larger("*.gd")
    # One file stays open throughout, as in an editor, so that the project does too.
    await typist.seconds_for((bench.root / "glossary.md").as_uri(), 0, _glossary(bench))
    times, memory = {name: [] for name in CHANGES}, {}
    for lap, index in product(range(LAPS), range(FILES)):
        path = larger[index * len(larger) // FILES]
        name = list(CHANGES)[index % len(CHANGES)]
        times[name] += await typist.edit(path, CHANGES[name], lap)
        memory[lap] = typist.megabytes()
    await typist.shutdown_async(None)
    typist.exit(None)
    await typist.stop()
    return times, memory.values()


def time_server(bench):
    check = statistics.median(measure(Run("", "sdscan check"), bench.root)[0] for _ in range(9))
    times, memory = asyncio.run(_type_in(bench))
    print("\n| the server, every rule | ms | ratio |\n|---|--:|--:|")
    print(f"| `check`, nothing changed | {check * 1000:.0f} | 1.00 |")
    for name, each in times.items():
        seconds = statistics.median(each)
        print(f"| {name} | {seconds * 1000:.0f} | {seconds / check:.2f} |")
    print(
        f"\nMB after every {FILES * EDITS_IN_EACH} edits: {' '.join(map(str, memory))}", flush=True
    )
