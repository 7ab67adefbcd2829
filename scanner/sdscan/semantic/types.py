"""Works out the type of a term. What is not known is `None`, and is never guessed."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from sdscan.model.names import ClassId, MemberId, Reference, Type, Usage
from sdscan.model.summaries import Member
from sdscan.model.terms import Step, Term
from sdscan.semantic.index import Index
from sdscan.tuples import NamedTuple

_DEEPEST = 40  # of members that are declared by other members
_MOST_BASES = 32
_TESTS = frozenset({"not", "==", "!=", "<", ">", "<=", ">=", "in", "not in", "is", "is not"})
_ARITHMETIC = frozenset({"+", "-", "*", "/", "//", "%", "**"})
_BITWISE = frozenset({"&", "|", "^", "~", "<<", ">>"})


class Lineage(NamedTuple):
    """A class and all its bases, nearest first."""

    own: Sequence[ClassId] = ()  # those of the project
    outside: Sequence[str] = ()  # those of the engine or a library
    is_whole: bool = False  # false if some base could not be found


class Found(NamedTuple):
    """A member, and the class that declares it."""

    owner: ClassId
    name: str
    member: Member


class Types:
    """What the languages share. Each supplies the methods that raise here."""

    sequences: frozenset[str]  # the containers whose one type argument is that of their items
    mappings: frozenset[str]
    item_types: Mapping[str, str]  # of containers that take no type argument

    def __init__(self, index: Index) -> None:
        self._index = index
        self._lineages: dict[ClassId, Lineage] = {}
        self._member_types: dict[tuple[ClassId, str], Type | None] = {}
        self._depth = 0
        self._touched: list[Found] = []

    def _start(self, step: Step, where: ClassId) -> Type | None:
        raise NotImplementedError

    def outside_member(self, owner: Type, name: str) -> Type | None:
        """Of a member that no class of the project declares."""
        raise NotImplementedError

    def _call(self, callee: Type, argument: str, where: ClassId) -> Type | None:
        raise NotImplementedError

    def _bases(self, owner: ClassId) -> list[Type | None] | None:
        """`None` if the class cannot be read."""
        raise NotImplementedError

    def _outside_lineage(self, name: str) -> Lineage:
        raise NotImplementedError

    def outside_has(self, name: str, member: str) -> bool | None:
        """Whether a class of the engine or a library adds a member; `None` if it is not known."""
        raise NotImplementedError

    def class_type(self, owner: ClassId) -> Type:
        raise NotImplementedError

    def evaluate(self, term: Term, where: ClassId) -> Type | None:
        if self._depth > _DEEPEST:
            return None
        self._depth += 1
        try:
            first, *rest = term
            current = self._combine(first, where) if first.inner else self._start(first, where)
            for step in rest:
                current = current and self.follow(current, step, where)
        finally:
            self._depth -= 1
        return current

    def follow(self, current: Type, step: Step, where: ClassId) -> Type | None:
        if step.kind == "instance":
            if current.kind != "class":
                return None
            arguments = tuple(self.evaluate(each, where) for each in step.inner)
            return Type(current.name, current.script, "instance", arguments)
        following: Type | None
        match step.kind:
            case "member":
                found = self.member(current, step.text)
                following = (
                    self.type_of(found) if found else self.outside_member(current, step.text)
                )
            case "call":
                following = self._call(current, step.text, where)
            case "index" | "item":
                following = self._content(current, is_loop=step.kind == "item")
            case _:
                following = current._replace(is_certain=False)
        # A name that is used as a class or module is one, but a variable may have changed.
        is_doubtful = not current.is_certain and current.kind not in ("class", "module")
        return following._replace(is_certain=False) if following and is_doubtful else following

    def _content(self, container: Type, *, is_loop: bool) -> Type | None:
        name, arguments = container.name.rpartition(".")[2], container.arguments
        if container.kind != "instance" or container.script:
            return None
        if name in self.mappings and len(arguments) == 2:
            key, value = arguments
            return key if is_loop else value
        if name in self.sequences and len(arguments) == 1:
            return arguments[0]
        return Type(self.item_types[name]) if name in self.item_types else None

    def _combine(self, step: Step, where: ClassId) -> Type | None:
        operands = [self.evaluate(each, where) for each in step.inner]
        result = agreed(operands) if step.kind == "either" else self._operate(step.text, operands)
        is_doubtful = step.text not in _TESTS and any(o and not o.is_certain for o in operands)
        return result._replace(is_certain=False) if result and is_doubtful else result

    def _operate(self, operator: str, operands: list[Type | None]) -> Type | None:
        names = {each.name if each and each.kind == "instance" else "" for each in operands}
        if operator in _TESTS:
            return Type("bool")
        if operator in _ARITHMETIC and names <= {"int", "float"}:
            return Type("float" if "float" in names else "int")
        if operator in _BITWISE and names == {"int"}:
            return Type("int")
        is_text = (first := operands[0]) and first.name in ("String", "str")
        return Type(first.name) if first and is_text and operator in ("+", "%") else None

    def lineage(self, of: Type) -> Lineage:
        if of.kind == "function":
            return Lineage()
        return self.lineage_of(of.script) if of.script else self._outside_lineage(of.name)

    def lineage_of(self, owner: ClassId) -> Lineage:
        if owner not in self._lineages:
            self._lineages[owner] = Lineage([owner])  # what a cycle sees
            if self._depth <= _DEEPEST and (bases := self._bases(owner)) is not None:
                self._lineages[owner] = self._inherit(owner, bases)
        return self._lineages[owner]

    def _inherit(self, owner: ClassId, bases: list[Type | None]) -> Lineage:
        self._depth += 1
        lines = [self.lineage(b) if b and b.kind == "class" else Lineage() for b in bases]
        self._depth -= 1
        own = list(dict.fromkeys([owner, *(each for line in lines for each in line.own)]))
        outside = list(dict.fromkeys(name for line in lines for name in line.outside))
        if len(own) > _MOST_BASES:
            return Lineage(own[:_MOST_BASES])
        return Lineage(own, outside, all(line.is_whole for line in lines))

    def member(self, of: Type, name: str) -> Found | None:
        """One that a class of the project declares."""
        return self.member_of(of.script, name) if of.script and of.kind != "function" else None

    def member_of(self, owner: ClassId, name: str) -> Found | None:
        for each in self.lineage_of(owner).own:
            if member := self._index.member(each, name):
                return Found(each, name, member)
        return None

    def usage(self, reference: Reference) -> Usage:
        touched = self._touched = list[Found]()
        current = self.evaluate(reference.head, reference.owner)
        if len(reference.head) > 1:
            touched.clear()  # a local variable: its value was used where it was given
        classes: list[ClassId | None] = []
        self._depth += 1
        for index, step in enumerate(reference.steps):
            if step.kind == "member" and index and reference.steps[index - 1].kind != "member":
                touched.clear()  # what stands before a bracket is a reference of its own
                classes.clear()
            if current and current.kind == "class" and (step.kind == "call" or step.text == "new"):
                classes.append(current.script)
            current = current and self.follow(current, step, reference.owner)
        self._depth -= 1
        if current and current.kind == "class":
            classes.append(current.script)
        members = [MemberId(f.owner.file, f"{f.owner.inner}.{f.name}".lstrip(".")) for f in touched]
        return Usage(members, [each for each in classes if each])

    def type_of(self, found: Found) -> Type | None:
        if self._depth == 1 and found.member.kind != "class":
            self._touched.append(found)
        if (key := (found.owner, found.name)) not in self._member_types:
            self._member_types[key] = None  # what a cycle sees
            self._member_types[key] = self._declared_type(found)
        return self._member_types[key]

    def _declared_type(self, found: Found) -> Type | None:
        held = self.evaluate(found.member.term, found.owner)
        return (
            Type(found.name, None, "function", (held,)) if found.member.kind == "function" else held
        )

    def has_member(self, of: Type, name: str) -> bool | None:
        if self.member(of, name):
            return True
        lineage = self.lineage(of)
        verdicts = {self.outside_has(each, name) for each in lineage.outside}
        if True in verdicts:
            return True
        return False if lineage.is_whole and None not in verdicts else None


def agreed(options: Sequence[Type | None]) -> Type | None:
    """The one type that all of them have. `null` agrees with any."""
    known = [each for each in options if not each or each.name != "null"]
    shapes = {each and each._replace(nodes=(), is_certain=True) for each in known}
    if len(shapes) != 1 or not (shape := shapes.pop()):
        return None
    has_places = all(each and each.nodes for each in known)
    nodes = (node for each in known if each and has_places for node in each.nodes)
    return shape._replace(nodes=tuple(nodes))
