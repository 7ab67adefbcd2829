"""What a name turned out to mean."""

from typing import NamedTuple


class Meaning(NamedTuple):
    name: str  # with imports and aliases followed to their end
    # Of its first word: `external` (the engine, a library or a built-in), `project` (a class,
    # module or function of the project), `autoload`, or `variable`.
    kind: str
    spellings: tuple[str, ...]  # every name that it goes by, also through the types of variables
    file: str | None = None  # the project file that its first word leads to
    receiver: str = ""  # the type that its last word is a member of, where known
    defined_in: str | None = None  # the project file that defines its last word, where known
