"""What the file stage hands to the project stage."""

from typing import Final

from sdscan.model.places import Place
from sdscan.tuples import NamedTuple

# A task is one piece of work on a file: a rule, by its id, or one of these steps of the engine.
# Each gives the facts of its own name.
READ: Final = "<read>"  # finds unreadable regions and suppression comments, and gives the outline
SUMMARY: Final = "<summary>"  # gives what other files can see of this one
UNTYPED: Final = "<untyped>"  # a summary with no types of values, at half the cost or less
LINKS: Final = "<links>"  # gives what can make it depend on others
# A file's global name is kept apart from its summary: every file's is needed to resolve one, and
# it seldom changes.
IDENTITY: Final = "<identity>"
ENGINE_TASKS: Final = (READ, SUMMARY, UNTYPED, LINKS, IDENTITY)
# No task's name holds a space, so what follows one names further facts of that task.
CONTENT: Final = f"{READ} content"  # stands for every byte of a file
PATHS: Final = f"{READ} path"  # stands for there being such a file
_SHARED, _BY_MEMBER = " shares", " by member"


def shared_by(rule: str) -> str:
    """The name of a rule's second kind of facts."""
    return rule + _SHARED


def by_member(summary: str) -> str:
    """The name under which a summary or an identity is read, if it is only searched for names."""
    return summary + _BY_MEMBER


def stored_as(facts: str) -> str:
    return facts.removesuffix(_BY_MEMBER)


def task_behind(facts: str) -> str:
    return facts.partition(" ")[0]


class Fact(NamedTuple):
    """Something for the project stage. Any named tuple of plain data and public types will do."""

    at: Place
    name: str
    kind: str = ""  # free for the rule's own use
