"""What a pattern's `where` asks of the code in a hole."""

from sdscan.options import Table, Tables, option
from sdscan.patterns import Pattern


class Condition(Table):
    """What `where` asks of one named hole."""

    matches = option(Pattern(), "Searched in a string literal's value, or else in the text.")
    not_matches = option(Pattern(), "As `matches`, but it must not be found.")
    literal = option(False, "It must be a literal: a string, a number, a boolean or null.")
    type = option(tuple[str, ...](), "A type that the text shows, or one derived from it.")


class Where(Tables[Condition]):
    """A `Condition` for each hole, by its name."""

    shape = Condition
