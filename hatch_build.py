"""Picks the wheel that brings the GDScript grammar, and ships an index of the built-in rules."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface
from packaging.tags import platform_tags

OWN_WHEEL = "tree-sitter-gdscript>=6.1,<6.2"
# It holds the same grammar, among 160 others. Its later releases download theirs at run time.
LANGUAGE_PACK = "tree-sitter-language-pack==0.13.0"
HAS_OWN_WHEEL = (
    "sys_platform == 'win32' or (sys_platform == 'linux' and platform_machine == 'x86_64')"
    " or (sys_platform == 'darwin' and platform_machine == 'arm64')"
)
LACKS_OWN_WHEEL = (
    "(sys_platform == 'linux' and platform_machine != 'x86_64')"
    " or (sys_platform == 'darwin' and platform_machine != 'arm64')"
    " or (sys_platform != 'win32' and sys_platform != 'linux' and sys_platform != 'darwin')"
)


def grammar_requirements(tags):
    """No environment marker can tell Alpine."""
    if any(tag.startswith("musllinux") for tag in tags):
        return [LANGUAGE_PACK]
    return [f"{OWN_WHEEL}; {HAS_OWN_WHEEL}", f"{LANGUAGE_PACK}; {LACKS_OWN_WHEEL}"]


class Dependencies(MetadataHookInterface):
    def update(self, metadata):
        metadata["dependencies"] = self.config["common"] + grammar_requirements(platform_tags())


class RuleIndex(BuildHookInterface):
    def initialize(self, version, build_data):
        self._folder = TemporaryDirectory()
        if version != "editable":
            command = [sys.executable, "-B", "-m", "sdscan.engine.built_in", self._folder.name]
            subprocess.run(command, cwd=Path(self.root, "scanner"), check=True)
            for file in Path(self._folder.name).iterdir():
                build_data["force_include"][str(file)] = f"sdscan/builtin_rules/{file.name}"

    def finalize(self, version, build_data, artifact_path):
        self._folder.cleanup()
