"""A scratch git repository to time things in."""

import shutil
import subprocess
import time

BARE_PARSE = """
import pathlib, sys, tree_sitter, importlib
grammar = importlib.import_module(sys.argv[1])
parser = tree_sitter.Parser(tree_sitter.Language(grammar.language()))
for path in filter(pathlib.Path.is_file, pathlib.Path().rglob(sys.argv[2])):
    parser.parse(path.read_bytes())
"""


def _can_grow(data):
    """A line above a BOM, or one more in a file that is too long, would be a regression."""
    return not data.startswith(b"\xef") and data.count(b"\n") < 900


class Workbench:
    def __init__(self, root):
        self.root = root
        self._edits = 0
        root.mkdir()
        self.call("git init")
        self.call("git config gc.auto 0")  # it would run beside the timed commands
        self.write("sdscan.toml", "")

    def add(self, project, name=None):
        ignored = shutil.ignore_patterns(".git", ".sdscan_cache", "sdscan.toml", "baselines")
        shutil.copytree(project, self.root / (name or project.name), ignore=ignored, symlinks=True)

    def call(self, command):
        subprocess.run(command.split(), cwd=self.root, capture_output=True, check=True)

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text, "utf-8")

    def commit(self):
        self.call("git add --all")
        self.call(
            "git -c user.name=bench -c user.email=bench@example.com commit --allow-empty -m x"
        )

    def settle(self, config=""):
        """Accept the debt under `config`, commit, and leave the cache as a day's work would."""
        self.write("sdscan.toml", config)
        shutil.rmtree(self.root / "baselines", ignore_errors=True)
        self.call("sdscan baseline accept")
        self.commit()
        time.sleep(2.1)  # a file that changed just now is read again
        self.call("sdscan check")

    def files(self, pattern):
        """By size, the smallest first."""
        files = (p for p in self.root.rglob(pattern) if p.is_file() and ".git" not in p.parts)
        return sorted(files, key=lambda path: (path.stat().st_size, path))

    def larger(self, pattern):
        files = [path for path in self.files(pattern) if _can_grow(path.read_bytes())]
        return files[len(files) * 3 // 4 : len(files) * 19 // 20] or files

    def _rewriter(self, pattern, change):
        larger = self.larger(pattern)

        def edit():
            self._edits += 1
            path = larger[self._edits * 7 % len(larger)]
            path.write_bytes(change(path.read_bytes()))

        return edit

    def editor(self, pattern):
        """Puts a line on top of another of the larger files each time, which shifts all below."""
        return self._rewriter(pattern, lambda data: b"# edit %d\n" % self._edits + data)

    def drop_cache(self):
        shutil.rmtree(self.root / ".sdscan_cache", ignore_errors=True)

    def declarer(self):
        """Adds a constant to another of the larger scripts each time."""
        return self._rewriter("*.gd", lambda data: data + b"\nconst ADDED_%d := 1\n" % self._edits)

    def scene_editor(self):
        node = b'\n[node name="Added%d" type="Node" parent="."]\n'
        return self._rewriter("*.tscn", lambda data: data + node % self._edits)

    def new_script(self):
        """With a class name and a UID, beside one of the larger scripts."""
        self._edits += 1
        larger = self.larger("*.gd")
        path = larger[self._edits * 7 % len(larger)].with_name(f"added_{self._edits}.gd")
        self.write(path, f"## An added script.\nclass_name Added{self._edits}\n")
        self.write(f"{path}.uid", f"uid://added{self._edits}\n")
