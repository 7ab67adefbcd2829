"""What the size limits share."""

from collections.abc import Iterator

from sdscan import Report, Rule, Scope, Script, Span, Spanned, own_name


class FunctionLimit(Rule):
    max: int
    unit: str

    def measure(self, source: Script, function: Scope) -> int:
        raise NotImplementedError

    def limit(self) -> int:
        return self.max

    def weigh(self, source: Script, function: Scope) -> int | None:
        return None

    def check(self, source: Script) -> Iterator[Report]:
        for function in source.routines:
            if (size := self.measure(source, function)) > self.max:
                name, subject = named(source, function)
                message = f"`{name}` has {size} {self.unit} (limit {self.max})"
                yield Report(function.at, message, subject, size, self.weigh(source, function))


def named(source: Script, routine: Scope) -> tuple[str, str]:
    """Its name, and its subject. A member's lambda has no key of its own, so it needs one."""
    name = routine.name or source.member_at(routine.start_byte).rpartition(".")[2] or "func"
    return name, "" if routine.name else own_name(name)


class ClassLimit(Rule):
    max: int
    unit: str

    def measure(self, source: Script, owner: Scope) -> int:
        raise NotImplementedError

    def limit(self) -> int:
        return self.max

    def check(self, source: Script) -> Iterator[Report]:
        for owner in source.classes:
            if (size := self.measure(source, owner)) > self.max:
                name = f"`{owner.name}`" if owner.name else "this script"
                message = f"{name} has {size} {self.unit} (limit {self.max})"
                place = source.place(_anchor(source, owner))._replace(scope=owner.qualified)
                yield Report(place, message, metric=size)


def _anchor(source: Script, owner: Scope) -> Spanned | None:
    """gdstyle points at an inner class's first member, so its `ignore` comments stand there."""
    if source.language != "gdscript" or not owner.parent:
        return owner.at if owner.parent else None
    body = owner.blocks[0]
    first = next(n for n, k in zip(body.statements, body.kinds, strict=True) if k != "extends")
    for comment in source.comments:
        inside = owner.at.end_byte < comment.start_byte < first.start_byte
        if inside and source.starts_line(comment) and source.text(comment).startswith("##"):
            return comment
    return Span(first.start_byte, first.end_byte)
