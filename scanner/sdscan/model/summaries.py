"""What other files can see of a file."""

from collections.abc import Mapping, Sequence

from sdscan.model.names import Reference
from sdscan.model.terms import UNKNOWN, Term
from sdscan.tuples import NamedTuple


class Region(NamedTuple):
    """A named scope, from its name to its end."""

    kind: str
    start: int
    end: int


Outline = dict[str, Region]  # by qualified name


class Arity(NamedTuple):
    """How many arguments a function takes, or a signal sends."""

    least: int
    most: int | None  # `None` if it takes any number more

    def admits(self, count: int) -> bool:
        """Whether a call with this many arguments fits."""
        return self.least <= count and (self.most is None or count <= self.most)


class Member(NamedTuple):
    """What a class declares under one name."""

    # variable, constant, alias, function, property, class, enum, signal or import; in Ren'Py also
    # `assigned`, for a name that only the running story sets.
    kind: str
    term: Term = UNKNOWN  # its value; of a function, what it returns
    arity: Arity | None = None  # of a GDScript function or signal
    values: tuple[str, ...] = ()  # of a GDScript enum
    node: str = ""  # the path of the node that a GDScript variable always holds


class ClassSummary(NamedTuple):
    bases: tuple[Term, ...]
    members: Mapping[str, Member]


class Registered(NamedTuple):
    """What a game adds to Ren'Py's language."""

    words: str | None  # that it begins with; `None` if they are computed
    is_statement: bool = True  # or else a word of screens or of ATL
    holds_script: bool = False  # its block is ordinary script
    is_label: bool = False  # it declares a label


class ScriptSummary(NamedTuple):
    # By qualified name. The file itself has the empty one; a named store's members are dotted.
    classes: Mapping[str, ClassSummary]
    star_imports: Mapping[str, Sequence[str]] = {}  # by store
    registered: Sequence[Registered] = ()


class Link(NamedTuple):
    """How a Godot resource or script is named. An empty one names nothing."""

    path: str = ""  # as it is written, such as `res://ui/hud.tscn`
    uid: str = ""
    built_in: str = ""  # the id of a sub-resource in the same file

    @staticmethod
    def of(imported: Reference) -> "Link":
        """What one of a source's `imports()` names."""
        link = Link.parse(imported.name)
        return link._replace(uid=imported.uid) if imported.uid else link

    @staticmethod
    def parse(written: str) -> "Link":
        """A path, a UID, or both joined by `::`. What else follows a path is a part of its file."""
        parts = written.split("::")
        uids = [part for part in parts if part.startswith("uid://")]
        return Link(next((part for part in parts if part not in uids), ""), "".join(uids[:1]))


class NodeEntry(NamedTuple):
    """A `[node]` section. One with no type and no instance only changes an inherited node."""

    type: str = ""
    script: Link | None = None  # `None` if it does not say
    instance: Link | None = None
    is_unique: bool = False

    @property
    def is_special(self) -> bool:
        return self.script is not None or self.instance is not None or self.is_unique


class ResourceSummary(NamedTuple):
    type: str  # the engine's class
    autoloads: Mapping[str, Link]  # those that have a global name
    nodes: Mapping[str, NodeEntry]  # by path
    scripts: Mapping[str, ScriptSummary]  # the built-in ones, by id
    is_godot_3: bool = False  # of `project.godot`


Summary = ScriptSummary | ResourceSummary


def changed_members(old: Summary | None, new: Summary | None) -> set[str] | None:
    """The members in which two scripts differ, or the plain nodes in which two scenes do.

    `None` if they differ in more.
    """
    if isinstance(old, ResourceSummary) and isinstance(new, ResourceSummary):
        return _changed_nodes(old, new)
    if not (isinstance(old, ScriptSummary) and isinstance(new, ScriptSummary)):
        return None
    old_bases, new_bases = ({n: c.bases for n, c in each.classes.items()} for each in (old, new))
    if old._replace(classes={}) != new._replace(classes={}) or old_bases != new_bases:
        return None
    pairs = (
        old.classes[name].members.items() ^ new.classes[name].members.items() for name in old_bases
    )
    return {name for differing in pairs for name, _ in differing}


def members_of_lone(summary: Summary) -> set[str] | None:
    """As `changed_members`, for a file that has come or gone, and that nothing else names."""
    if isinstance(summary, ScriptSummary):
        return {name for each in summary.classes.values() for name in each.members}
    return None if summary.scripts or special_nodes(summary) else set()


def special_nodes(scene: ResourceSummary) -> dict[str, NodeEntry]:
    """Those with a script, an instance or a unique name, which are looked for across scenes."""
    return {path: entry for path, entry in scene.nodes.items() if entry.is_special}


def _changed_nodes(old: ResourceSummary, new: ResourceSummary) -> set[str] | None:
    before, after = ((e._replace(nodes={}), list(special_nodes(e).items())) for e in (old, new))
    return {path for path, _ in old.nodes.items() ^ new.nodes.items()} if before == after else None
