"""Breaks Godot games as a hurried edit would, and counts what sdscan and godot-map notice.

    python benchmarks/godot_plants.py PROJECT... [--count N] [--seed N]

What is in use is found by searching the text, with none of sdscan's code. No project is changed.
"""

import argparse
import re
import shutil
from functools import partial

from planting import Plant, add_options, output_of, print_tally, read, trial

NODE = r'\[node name="([^"]+)"(?:[^\n]*? parent="([^"]*)")?[^\n]*\n(?:(?!\[\w+ )[^\n]*\n?)*'
DECLARED = r"(?m)^(?:@\w+(?:\(.*?\))? +)*(?:static )?(func|var|const|signal|enum) (\w+)"


def code_of(path):
    return re.sub(r'(?s)""".*?"""|(?m:^[ \t]*#[^\n]*)', "", read(path))


def renamed(name):
    return partial(re.sub, rf"\b{re.escape(name)}\b", f"{name}_b")


def deleted(name):
    """The declaration, with all that is indented below it."""
    declaration = DECLARED.replace(r"(\w+)", rf"{name}\b")
    return partial(re.sub, declaration + r".*\n(?:[\t )}\]].*\n|\n)*", "")


def node_changed(path, new_path, text):
    """As the editor does it: children, connections and the scene's own paths follow."""
    parent, _, name = (new_path or "").rpartition("/")

    def change(node):
        own = f"{node[2]}/{node[1]}".removeprefix("./")
        if not new_path and f"{own}/".startswith(f"{path}/"):
            return ""
        if own != path:
            return node[0]
        heading = node[0].replace(f'name="{node[1]}"', f'name="{name}"', 1)
        box = f'[node name="Box_b" type="Node" parent="{node[2]}"]\n\n' if "Box_b" in parent else ""
        return box + heading.replace(f'parent="{node[2]}"', f'parent="{parent or "."}"', 1)

    text, below = re.sub(NODE, change, text), rf'{re.escape(path)}(?=["/])'
    last = re.escape(path.rpartition("/")[2])
    text = re.sub(rf'NodePath\("(?:[^"]*[/%])?{last}(?=["/:])[^"]*"\)', 'NodePath("")', text)
    if not new_path:
        return re.sub(rf'\[connection [^\n]*(?:from|to)="{below}.*\n', "", text)
    return re.sub(
        rf'( (?:from|to)="|(?<!"Box_b" type="Node") parent="){below}', rf"\1{new_path}", text
    )


class Game:
    def __init__(self, root):
        self.root = root
        self.scripts = {path: code_of(path) for path in sorted(root.rglob("*.gd"))}
        self.scenes = {path: read(path) for path in sorted(root.rglob("*.tscn"))}
        self.settings = root / "project.godot"

    def script_of(self, scene):
        """That of its root."""
        text = self.scenes[scene]
        root = re.search(NODE, text)
        key = root and re.search(r'\nscript = ExtResource\(("[^"]+")\)', root[0])
        path = key and re.search(rf'path="res://([^"]+\.gd)"[^\n]* id={re.escape(key[1])}', text)
        return self.root / path[1] if path and self.root / path[1] in self.scripts else None

    def plants(self):
        for scene in self.scenes:
            if script := self.script_of(scene):
                yield from self.nodes(scene, self.scripts[script])
                yield from self.animations(scene, self.scripts[script])
                yield from self.wired(scene, script)
        yield from self.globals()
        yield from self.actions()

    def plant(self, kind, file, what, spoil):
        return Plant(kind, self.root, file, what, spoil)

    def nodes(self, scene, code):
        for node in list(re.finditer(NODE, self.scenes[scene]))[1:]:
            path = f"{node[2]}/{node[1]}".removeprefix("./")
            by_path = re.search(rf'(?:\$"?|\bget_node\(\^?"){re.escape(path)}(?![\w /])', code)
            by_name = "unique_name_in_owner" in node[0] and re.search(
                rf"%{re.escape(node[1])}\b", code
            )
            if (by_path or by_name) and re.search(r" (?:type|instance)=", node[0]):
                ways = {"rename": f"{path}_b", "delete": None}
                if by_path:
                    ways["move"] = f"{node[2]}/Box_b/{node[1]}".removeprefix("./")
                for way, new_path in ways.items():
                    spoil = partial(node_changed, path, new_path)
                    yield self.plant("node", scene, f"{way} {path}", spoil)

    def animations(self, scene, code):
        held = re.findall(r'(?m)^&?"(\w+)": SubResource|"name": &"(\w+)"', self.scenes[scene])
        for name in sorted({a or b for a, b in held}):
            if re.search(rf'(?:\bplay(?:_backwards)?\(|animation = )&?"{name}"', code):
                spoil = partial(re.sub, f'"{name}"', f'"{name}_b"')
                yield self.plant("animation", scene, f"rename {name}", spoil)
                if f'"{name}": SubResource' in self.scenes[scene]:
                    spoil = partial(re.sub, rf'(?m)^&?"{name}": SubResource.*\n', "")
                    yield self.plant("animation", scene, f"delete {name}", spoil)

    def wired(self, scene, script):
        """The handlers, signals and exports of the root's script that the scene names."""
        text = self.scenes[scene]
        used = re.findall(r' to="\." method="(\w+)"', text)
        used += re.findall(r'signal="(\w+)" from="\."', text)
        used += re.findall(r"\n(\w+) = ", re.search(NODE, text)[0])
        yield from self.members(script, set(used))

    def globals(self):
        """The members of autoloads and named classes that other scripts name."""
        autoloads = re.findall(r'(?m)^(\w+)="\*res://(.+\.gd)"', read(self.settings))
        owners = [(name, self.root / path) for name, path in autoloads]
        for path, code in self.scripts.items():
            owners += [(name, path) for name in re.findall(r"(?m)^class_name (\w+)", code)]
        for name, script in (each for each in owners if each[1] in self.scripts):
            others = [
                code for path, code in self.scripts.items() if path != script and name in code
            ]
            used = {
                each for code in others for each in re.findall(rf"(?<![\w.\"/]){name}\.(\w+)", code)
            }
            yield from self.members(script, used)

    def members(self, script, used):
        for word, name in re.findall(DECLARED, self.scripts[script]):
            if name in used:
                kind = "signal" if word == "signal" else "member"
                yield self.plant(kind, script, f"rename {word} {name}", renamed(name))
                yield self.plant(kind, script, f"delete {word} {name}", deleted(name))

    def actions(self):
        code = "\n".join(self.scripts.values())
        for name in re.findall(r"(?m)^(\w+)=\{\n\"deadzone", read(self.settings)):
            asked = rf'(?:action\w*|get_axis|get_vector)\([^()]*"{name}"'
            if not name.startswith("ui_") and re.search(asked, code):
                rename = partial(re.sub, rf"(?m)^{name}=", f"{name}_b=")
                delete = partial(re.sub, rf"(?ms)^{name}=\{{.*?^\}}\n", "")
                yield self.plant("action", self.settings, f"rename {name}", rename)
                yield self.plant("action", self.settings, f"delete {name}", delete)


def find_plants(folder):
    for settings in sorted(folder.rglob("project.godot")):
        yield from Game(settings.parent).plants()


def godot_map(game):
    said = "".join(
        output_of(["godot-map", ".", mode], game)[1] for mode in ("--problems", "--paths")
    )
    lines = (re.sub(r"\d+", "", line) for line in said.splitlines())
    return {line for line in lines if not re.match(r"\s*ok\b", line, re.IGNORECASE)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    add_options(parser, 300)
    options = parser.parse_args()
    peer = godot_map if shutil.which("godot-map") else None
    print_tally(trial(options.projects, find_plants, options, "godot/", peer), "godot-map")
