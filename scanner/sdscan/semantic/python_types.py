"""The types of Python, in its own files and in Ren'Py."""

from __future__ import annotations

from sdscan.model.kinds import language_of
from sdscan.model.names import ClassId, Meaning, Reference, Type
from sdscan.model.terms import Step
from sdscan.semantic.index import Index
from sdscan.semantic.python_modules import module_name
from sdscan.semantic.python_names import WELL_KNOWN, PythonNames, Traced, dotted_start
from sdscan.semantic.spellings import through_types
from sdscan.semantic.types import Found, Lineage, Types, agreed

_BUILT_IN_TYPES = frozenset("bool bytes dict float frozenset int list object set str tuple".split())
_ADD_NO_METHOD = frozenset({"object", "abc.ABC", "typing.Generic", "typing.Protocol"})


class PythonTypes(Types):
    sequences = frozenset(
        "Collection Iterable Iterator List MutableSequence Sequence Set "
        "deque frozenset list set".split()
    )
    mappings = frozenset("Dict Mapping MutableMapping OrderedDict defaultdict dict".split())
    item_types = {"str": "str", "range": "int"}

    def __init__(self, index: Index, names: PythonNames) -> None:
        super().__init__(index)
        self._names = names

    def resolve(self, reference: Reference) -> Meaning:
        by_name = self._by_name(reference)
        typed = through_types(by_name, reference, self, _short_to_full)
        return typed._replace(defined_in=typed.defined_in or by_name.defined_in)

    def _by_name(self, reference: Reference) -> Meaning:
        path, name = reference.at.file, reference.name
        if reference.origin == "variable":
            # `save_handle.save` may be banned by the variable's name, unless that hides a module.
            plain = name.removeprefix("self.")
            is_telling = "." in plain and plain.partition(".")[0] not in WELL_KNOWN
            return Meaning(name, "variable", (plain,) if is_telling else ())
        if reference.origin == "defined":
            module = path.rpartition(".")[0].replace("/", ".")
            own = (f"{module}.{name}", f"{module.rpartition('.')[2]}.{name}")
            return Meaning(name, "project", own, defined_in=path)
        return self._by_tracing(reference)

    def _by_tracing(self, reference: Reference) -> Meaning:
        path, name = reference.at.file, reference.name
        dotted = dotted_start(reference.first_word, reference.steps)
        trace = self._names.unbound if reference.origin == "global" else self._names.imported
        traced, tail = trace(path, dotted, reference.namespace), name.removeprefix(dotted)
        spellings = tuple(each + tail for each in traced.spellings)
        if not traced.home:
            return Meaning(traced.name + tail, "external", spellings, traced.through)
        return Meaning(traced.name + tail, "project", spellings, traced.through, "", traced.home)

    def class_type(self, owner: ClassId) -> Type:
        module = module_name(owner.file) if language_of(owner.file) == "python" else ""
        return Type(f"{module}.{owner.inner}".lstrip("."), owner, "class")

    def _start(self, step: Step, where: ClassId) -> Type | None:
        match step.kind:
            case "name":
                module = ClassId(where.file)
                is_own = language_of(where.file) == "python"
                if is_own and (found := self.member_of(module, step.text)):
                    return self.type_of(found)
                return self._traced(self._names.unbound(where.file, step.text, where.inner))
            case "import":
                return self._traced(self._names.imported(where.file, step.text))
            case "class":
                return self.class_type(ClassId(where.file, step.text))
            case "literal":
                return Type(step.text)
        return None

    def _traced(self, traced: Traced) -> Type | None:
        if not traced.home:
            return _outside(traced.name)
        module = ClassId(traced.home)
        if not traced.member:
            return Type(traced.name, module, "module")
        # In Ren'Py the name of a member can hold dots.
        name, rest = traced.member, list[Step]()
        while name and not self.member_of(module, name):
            name, _, last = name.rpartition(".")
            rest.insert(0, Step("member", last))
        current = self.type_of(found) if (found := self.member_of(module, name)) else None
        for each in rest:
            current = current and self.follow(current, each, module)
        return current

    def _declared_type(self, found: Found) -> Type | None:
        if language_of(found.owner.file) != "renpy":
            return super()._declared_type(found)
        store = ClassId(
            found.owner.file, "" if found.owner.inner else found.name.rpartition(".")[0]
        )
        return super()._declared_type(found._replace(owner=store))

    def outside_member(self, owner: Type, name: str) -> Type | None:
        if owner.kind != "module" and (owner.script or owner.kind != "class"):
            return None
        if owner.script:
            return self._traced(self._names.imported(owner.script.file, _beside(owner, name)))
        return _outside(f"{owner.name}.{name}")

    def _call(self, callee: Type, argument: str, where: ClassId) -> Type | None:
        if callee.kind == "function":
            return next(iter(callee.arguments), None)
        return Type(callee.name, callee.script) if callee.kind == "class" else None

    def _operate(self, operator: str, operands: list[Type | None]) -> Type | None:
        if operator in ("and", "or"):
            return agreed(operands)
        result = super()._operate(operator, operands)
        if result and result.name == "int" and operator in ("/", "**"):
            return Type("float") if operator == "/" else None
        return result

    def follow(self, current: Type, step: Step, where: ClassId) -> Type | None:
        if step.kind == "instance" and current.kind == "module" and not current.script:
            current = current._replace(kind="class")  # an annotation names a class in any case
        return super().follow(current, step, where)

    def _bases(self, owner: ClassId) -> list[Type | None] | None:
        bases = self._index.bases(owner)
        return None if bases is None else [self.evaluate(b, ClassId(owner.file)) for b in bases]

    def _outside_lineage(self, name: str) -> Lineage:
        return Lineage((), (name,), name in _ADD_NO_METHOD)

    def outside_has(self, name: str, member: str) -> bool | None:
        return hasattr(object, member) if name in _ADD_NO_METHOD else None


def _outside(name: str) -> Type:
    """Outside the project, only Python's naming convention tells a class from the rest."""
    last = name.rpartition(".")[2]
    if name in _BUILT_IN_TYPES or name == "range" or (last[:1].isupper() and not last.isupper()):
        return Type(name, None, "class")
    return Type(name, None, "module", is_certain=False)


def _beside(module: Type, name: str) -> str:
    """A module's member, as the module itself would import it."""
    assert module.script
    stem = module.script.file.rpartition("/")[2].removesuffix(".py")
    return f".{name}" if stem == "__init__" else f".{stem}.{name}"


def _short_to_full(of: Type) -> list[str]:
    """`Unit`, `units.Unit` and `game.units.Unit`."""
    words = of.name.split(".")
    return [".".join(words[start:]) for start in reversed(range(len(words)))]
