"""`sdscan server`, through a real client."""

import asyncio
from contextlib import asynccontextmanager
from functools import wraps

from conftest import CLEAN, ENVIRONMENT, SDSCAN, SLIP, Project
from lsprotocol import types
from pygls.lsp.client import LanguageClient

SAME = "quality/self-comparison"
PATIENCE = 30


def in_a_loop(test):
    @wraps(test)
    def run(*arguments, **named):
        asyncio.run(test(*arguments, **named))

    return run


class Editor(LanguageClient):
    def __init__(self, project):
        super().__init__("test", "1")
        self.project, self.texts, self.versions = project, {}, {}
        self.shown, self.messages = {}, []
        self.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(
            lambda p: self.shown.update({p.uri: p})
        )
        self.feature(types.WINDOW_SHOW_MESSAGE)(lambda p: self.messages.append(p.message))

    def uri(self, name):
        return (self.project.root / name).resolve().as_uri()

    def type(self, name, text=None):
        uri = self.uri(name)
        self.texts[name] = text = self.project.read(name) if text is None else text
        self.versions[uri] = version = self.versions.get(uri, 0) + 1
        if version == 1:
            opened = types.TextDocumentItem(uri, "any", version, text)
            self.text_document_did_open(types.DidOpenTextDocumentParams(opened))
        else:
            document = types.VersionedTextDocumentIdentifier(version, uri)
            changes = [types.TextDocumentContentChangeWholeDocument(text)]
            self.text_document_did_change(types.DidChangeTextDocumentParams(document, changes))

    async def until(self, holds):
        async with asyncio.timeout(PATIENCE):
            while not holds():
                await asyncio.sleep(0.01)

    async def shows(self, name, *codes):
        uri = self.uri(name)

        def is_so():
            last = self.shown.get(uri)
            is_current = last and last.version == self.versions[uri]
            return is_current and [each.code for each in last.diagnostics] == list(codes)

        await self.until(is_so)
        return self.shown[uri].diagnostics

    async def actions(self, name, line, only=None):
        at = types.Position(line, 0)
        document = types.TextDocumentIdentifier(self.uri(name))
        asked = types.CodeActionParams(
            document, types.Range(at, at), types.CodeActionContext([], only)
        )
        return list(await self.text_document_code_action_async(asked))

    def applied(self, name, action):
        lines = [*self.texts[name].splitlines(keepends=True), ""]
        for edit in reversed(action.edit.changes[self.uri(name)]):
            start, end = edit.range.start, edit.range.end
            kept = lines[start.line][: start.character], lines[end.line][end.character :]
            lines[start.line : end.line + 1] = [edit.new_text.join(kept)]
        return "".join(lines)


@asynccontextmanager
async def editing(project, *folders, capabilities=None, options=None):
    editor = Editor(project)
    await editor.start_io(SDSCAN, "server", env=ENVIRONMENT)
    opened = [types.WorkspaceFolder(editor.uri(each), each) for each in folders or ["."]]
    editor.told = await editor.initialize_async(
        types.InitializeParams(
            capabilities or types.ClientCapabilities(),
            workspace_folders=opened,
            initialization_options=options,
        )
    )
    editor.initialized(types.InitializedParams())
    try:
        yield editor
    finally:
        await asyncio.wait_for(editor.shutdown_async(None), PATIENCE)
        editor.exit(None)
        await asyncio.wait_for(editor.stop(), PATIENCE)


@in_a_loop
async def test_unsaved_text_with_its_reason_and_its_place(project):
    project.write(
        {"sdscan.toml": f'[rules."{SAME}"]\nreason = "NaN has a test."\n', "中.gd": CLEAN}
    )
    async with editing(project) as editor:
        editor.type("中.gd")
        await editor.shows("中.gd")
        editor.type("中.gd", '# a\u2028b\r\nvar a = ["中😀", b == b]\r\n')
        [found] = await editor.shows("中.gd", SAME)
        assert (found.source, found.severity) == ("sdscan", types.DiagnosticSeverity.Error)
        assert found.message.endswith("NaN has a test.")
        assert found.range == types.Range(types.Position(1, 18), types.Position(1, 20))
    assert project.read("中.gd") == CLEAN


@in_a_loop
async def test_columns_in_the_editors_own_units(project):
    bytes_first = types.GeneralClientCapabilities(position_encodings=["utf-8", "utf-16"])
    async with editing(
        project, capabilities=types.ClientCapabilities(general=bytes_first)
    ) as editor:
        editor.type("new.gd", 'var a = ["中😀", b == b]\n')
        [found] = await editor.shows("new.gd", SAME)
        assert found.range.start.character == 22


@in_a_loop
async def test_accepted_debt_is_a_hint_that_a_setting_hides(project):
    project.write({"a.gd": SLIP})
    async with editing(project) as editor:
        editor.type("a.gd")
        await editor.shows("a.gd", SAME)
        project.accept()
        uri = editor.uri("a.gd")
        await editor.until(lambda: editor.shown[uri].diagnostics[0].severity == 4)
        hidden = types.DidChangeConfigurationParams({"sdscan": {"showAccepted": False}})
        editor.workspace_did_change_configuration(hidden)
        await editor.shows("a.gd")


GAME = {
    "project.godot": '[autoload]\nBank="*res://bank.gd"\n',
    "bank.gd": "extends Node\nfunc pay():\n\treturn 1 + a\n" + SLIP,
    "shop.gd": "extends Node\nvar a = [Bank.pay(), $Till]\n",
    "shop.tscn": '[gd_scene format=3]\n[ext_resource path="res://shop.gd" id="1"]\n'
    '[node name="Shop" type="Node"]\nscript = ExtResource("1")\n'
    '[node name="Till" type="Node" parent="."]\n',
}


@in_a_loop
async def test_a_change_breaks_other_open_files_but_half_typed_code_does_not(project):
    async with editing(project.write(GAME)) as editor:
        for name in ("bank.gd", "shop.gd", "shop.tscn"):
            editor.type(name)
        await editor.shows("bank.gd", SAME)
        editor.type("bank.gd", GAME["bank.gd"].replace("func pay():", "func pay(:\n\tb = b"))
        await editor.shows("bank.gd", "scan/unreadable", SAME)
        editor.type("shop.tscn", GAME["shop.tscn"].replace("Till", "Desk"))
        await editor.shows("shop.gd", "godot/missing-node")
        editor.type("bank.gd", GAME["bank.gd"].replace("pay", "spend"))
        await editor.shows("shop.gd", "godot/missing-member", "godot/missing-node")


@in_a_loop
async def test_code_actions(project):
    text = "func f(a):\n\tpass\n\tgo(a == a)\n\tpass"
    async with editing(project.write({"a.gd": CLEAN})) as editor:
        editor.type("a.gd", text)
        fix, every, suppress = await editor.actions("a.gd", 1)
        assert editor.applied("a.gd", fix) == "func f(a):\n\tgo(a == a)\n\tpass"
        assert editor.applied("a.gd", every) == "func f(a):\n\tgo(a == a)\n"
        [on_save] = await editor.actions("a.gd", 0, ["source.fixAll"])
        assert (every.kind, on_save.edit) == ("quickfix", every.edit)
        assert "unnecessary-pass" in suppress.title
        _, suppress = await editor.actions("a.gd", 2)
        editor.type("a.gd", editor.applied("a.gd", suppress).replace("\tpass", ""))
        await editor.shows("a.gd", "scan/suppression")
        editor.type("a.gd", editor.texts["a.gd"].replace("] \n", "] NaN\n"))
        await editor.shows("a.gd")


@in_a_loop
async def test_a_fix_is_worked_out_when_it_is_chosen(project):
    lazily = types.CodeActionClientCapabilities(
        resolve_support=types.ClientCodeActionResolveOptions(["edit"])
    )
    can = types.ClientCapabilities(
        text_document=types.TextDocumentClientCapabilities(code_action=lazily)
    )
    async with editing(
        project.write({"a.gd": "func f():\n\tgo()\n\tpass\n"}), capabilities=can
    ) as editor:
        editor.type("a.gd")
        fix, *_ = await editor.actions("a.gd", 2)
        assert editor.told.capabilities.code_action_provider.resolve_provider
        assert not fix.edit
        assert (
            editor.applied("a.gd", await editor.code_action_resolve_async(fix))
            == "func f():\n\tgo()\n"
        )


PLUGIN = """from sdscan import Report, Rule
class Mine(Rule):
    id = "mine"
    def check(self, source):
        print("noise")
        return [Report(call.at, "no") for call in source.calls("go")]
"""


@in_a_loop
async def test_it_follows_the_set_up_and_outlives_its_faults(project):
    project.write(
        {"a.gd": "var a = go()  # mana\n", "g.md": "|a|b|\n|-|-|\n|x|y|\n", "p.py": PLUGIN}
    )
    project.commit()
    async with editing(project) as editor:
        editor.type("a.gd")
        await editor.shows("a.gd")
        project.git("checkout", "-b", "strict")
        project.write(
            {"sdscan.toml": 'plugins = ["p.py"]\n[rules.comment-words]\nglossary = "g.md"\n'}
        )
        await editor.shows("a.gd", "mine")
        project.edit("g.md", "x", "mana")
        await editor.shows("a.gd", "mine", "comment-words")
        for name, old, new, said in [
            ("sdscan.toml", "plugins =", "plugins", "not valid TOML"),
            ("p.py", 'print("noise")', "1 / 0", "ZeroDivisionError"),
            ("p.py", 'print("noise")', "__import__('os')._exit(3)", "exit code 3"),
        ]:
            project.edit(name, old, new)
            await editor.until(lambda said=said: any(said in each for each in editor.messages))
            project.edit(name, new, old)
            await editor.shows("a.gd", "mine", "comment-words")
        project.commit()
        project.git("checkout", "main")
        await editor.shows("a.gd")


@in_a_loop
async def test_several_folders_and_a_project_in_a_subfolder(folder):
    folder.write(
        {"one/game/sdscan.toml": "[rules.header]\n", "one/game/a.gd": CLEAN, "two/b.gd": SLIP}
    )
    stray = Project(folder.root / "stray").write(
        {"sdscan.toml": 'plugins = ["p.py"]\n', "c.gd": SLIP}
    )
    stray.write({"p.py": f"open({str(stray.root / 'ran')!r}, 'w')\n"})
    async with editing(folder, "one", "two") as editor:
        for name in ("stray/c.gd", "one/game/a.gd", "two/b.gd"):
            editor.type(name)
        await editor.shows("one/game/a.gd", "header")
        await editor.shows("two/b.gd", SAME)
    assert not (stray.root / "ran").exists()
