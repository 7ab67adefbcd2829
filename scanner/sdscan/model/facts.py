"""What the file stage hands to the project stage."""

from typing import Final, NamedTuple

from sdscan.model.places import Place

# A task is one piece of work on a file: a rule, by its id, or one of these steps of the engine.
READ: Final = "<read>"  # finds unreadable regions and suppression comments, and gives the outline
SUMMARY: Final = "<summary>"  # gives what other files can see of this one

LINKS: Final = "<links>"  # gives what can make it depend on others

# Each task gives the facts of its own name. A file's global name is kept apart from its summary:
# every file's is needed to resolve one, and it seldom changes.
IDENTITY: Final = "<identity>"


def task_behind(facts: str) -> str:
    return SUMMARY if facts == IDENTITY else facts


class Fact(NamedTuple):
    """Something for the project stage. Any named tuple of plain data and public types will do."""

    at: Place
    name: str
    kind: str = ""
