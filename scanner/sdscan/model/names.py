"""Uses of names, and what they turn out to mean."""

from typing import Literal

from sdscan.model.places import Place
from sdscan.model.terms import UNKNOWN, Term, spell, step
from sdscan.tuples import NamedTuple

Role = Literal["call", "value", "write", "type", "extends", "import"]
Origin = Literal[
    "global", "import", "alias", "variable", "defined", "path", "module", "label", "screen"
]


class ClassId(NamedTuple):
    """A class of the project. A GDScript file is one, and a Python module is treated as one."""

    file: str
    inner: str = ""  # its qualified name in the file; in Ren'Py also a store's name
    built_in: str = ""  # for a script inside a scene, the id of its sub-resource


class MemberId(NamedTuple):
    """A function, variable or class, or a `label name` or `screen name`; see `Script.member_at`."""

    file: str
    name: str


class Usage(NamedTuple):
    """What a reference touches in the project."""

    members: list[MemberId]  # that it calls or reads, in order
    classes: list[ClassId]  # that it makes, extends or passes on


class Reference(NamedTuple):
    """One use of a dotted name, or of a path or module that is loaded."""

    at: Place
    name: str  # imports expanded; `a.b().c` past a call, `?.c` after any other expression
    role: Role  # call, value, write, type, extends or import
    # What this file says of the first word. `path` and `module` are the entries of `imports()`,
    # and `label` and `screen` those of `transfers()`.
    origin: Origin = "global"
    head: Term = UNKNOWN  # the first word's value
    steps: Term = ()  # all that is written after the first word
    arguments: int = 0  # how many, if it is called
    namespace: str = ""  # the Ren'Py store, or the GDScript inner class, around it
    built_in: str = ""  # as in `ClassId`
    uid: str = ""  # that a resource gives beside a path

    @property
    def first_word(self) -> str:
        """With an import expanded, so it may hold dots."""
        return self.name.removesuffix(spell(self.steps))

    @property
    def last_word(self) -> str:
        """The `c` of `a.b.c`."""
        return self.name.rpartition(".")[2]

    @property
    def is_import(self) -> bool:
        """Whether it names a path or a module."""
        return self.origin in ("path", "module")

    @property
    def owner(self) -> ClassId:
        """The class in which it is written."""
        return ClassId(self.at.file, self.namespace, self.built_in)

    def without_last_word(self) -> "Reference":
        """The `a.b` of `a.b.c`."""
        name = self.name.rpartition(".")[0]
        return self._replace(name=name, steps=self.steps[:-1], role="value", arguments=0)


class Value(NamedTuple):
    """An expression without its place. Equal code in one class gives equal values."""

    owner: ClassId  # the class in which it is written
    term: Term

    def member(self, name: str) -> "Value":
        """The value with `.name` after it."""
        return Value(self.owner, (*self.term, step("member", name)))

    @property
    def last_word(self) -> str:
        """The `c` of `a.b.c`; empty if it ends in a bracket."""
        return self.term[-1].text if self.term[-1].kind in ("name", "member") else ""

    @property
    def receiver(self) -> "Value":
        """What its last word is looked up in."""
        return Value(self.owner, self.term[:-1] or (step("self"),))


class Dotted(NamedTuple):
    """A value, and the members that are written after it."""

    receiver: Value
    names: tuple[str, ...]


class NodeId(NamedTuple):
    """A node of a Godot scene."""

    scene: str  # the scene's file
    path: str  # from the scene's root, which is `.`


class Type(NamedTuple):
    """What a value is, as far as the text shows."""

    name: str  # `float`, `Sprite2D`, `pathlib.Path`, a `class_name`; empty if a script has none
    script: ClassId | None = None  # for a class of the project
    kind: Literal["instance", "class", "function", "module"] = "instance"
    # Of a container, its type arguments; of a function, what it returns.
    arguments: tuple["Type | None", ...] = ()
    nodes: tuple[NodeId, ...] = ()  # of a node, or of a loaded scene's root, where it can be
    is_certain: bool = True  # false for a variable that has no declared type and is assigned again


class Meaning(NamedTuple):
    """What a name turned out to mean."""

    name: str  # with imports and aliases followed to their end
    # Of its first word: `external` (the engine, a library or a built-in), `project` (a class,
    # module or function of the project), `autoload`, or `variable`.
    kind: Literal["external", "project", "autoload", "variable"]
    spellings: tuple[str, ...]  # every name that it goes by, also through the types of variables
    file: str | None = None  # the project file that its first word leads to
    receiver: str = ""  # the outside class that its last word is looked up in last, where known
    defined_in: str | None = None  # the project file that defines its last word, where known


class Use(NamedTuple):
    """A reference that some `Names` cover."""

    reference: Reference
    meaning: Meaning
    name: str  # the part of one of its spellings that they cover


class Dependency(NamedTuple):
    """A use that leads to another file."""

    reference: Reference
    file: str
