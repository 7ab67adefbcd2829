"""What a run is asked to do. Both parsers of the command line take the options from here."""

from collections.abc import Sequence
from typing import Annotated

from sdscan.tuples import NamedTuple

FORMATS = ("text", "json", "sarif", "github", "gitlab", "junit")


class Help(NamedTuple):
    text: str
    metavar: str | None = None
    choices: Sequence[str] = ()


class Request(NamedTuple):
    """The options of `sdscan check` that shape its result."""

    paths: Annotated[
        Sequence[str], Help("Files or folders; the whole project if none.", "[PATH]...")
    ] = ()
    select: Annotated[
        Sequence[str], Help("Only these rules. A full id also turns a rule on.", "ID,PREFIX/")
    ] = ()
    no_baseline: Annotated[bool, Help("Count every finding as new.")] = False
    strict: Annotated[bool, Help("Also fail if the baseline is loose.")] = False
    tracked: Annotated[bool, Help("Skip files that git does not track.")] = False
    staged: Annotated[bool, Help("Judge the git index, not the work tree.")] = False
    config: Annotated[
        str | None, Help("The configuration, if it is not in or above this folder.", "FILE")
    ] = None
    no_cache: Annotated[bool, Help("Neither read nor write the cache.")] = False
    jobs: Annotated[int, Help("The most worker processes; 0 for one per core.", "N")] = 0


class Output(NamedTuple):
    """The options of `sdscan check` that say how its result is delivered."""

    format: Annotated[str, Help("The form of the report.", choices=FORMATS)] = "text"
    output: Annotated[str | None, Help("Write the report here, and print text.", "FILE")] = None
    show_known: Annotated[bool, Help("Also list accepted findings.")] = False
    verbose: Annotated[bool, Help("Also list the rules that pass.")] = False
    receipt: Annotated[str | None, Help("Write a receipt of this run.", "FILE")] = None
    watch: Annotated[bool, Help("Check again whenever a file changes.")] = False


class Gating(NamedTuple):
    """The options of `sdscan gate`."""

    base: Annotated[
        str | None, Help("Compare with where this work left REV; else `main` or `master`.", "REV")
    ] = None
    approve: Annotated[
        str | None, Help("Pass what was added, silenced or loosened, and record why.", "REASON")
    ] = None
    receipt: Annotated[
        str | None, Help("Write the receipt here, not in the worktree's git folder.", "FILE")
    ] = None
    format: Annotated[str, Help("The form of the report.", choices=("text", "json"))] = "text"
    verbose: Annotated[bool, Help("Also list the rules that pass.")] = False


class Fixing(NamedTuple):
    """The options of `sdscan fix`."""

    diff: Annotated[bool, Help("Print the changes as a patch, and write nothing.")] = False
    no_prune: Annotated[bool, Help("Leave the baseline as it is.")] = False


class Pruning(NamedTuple):
    """The options of `sdscan baseline prune`."""

    forget: Annotated[
        bool, Help("Also drop debt that a raised limit, an exclusion or a rule that is off hides.")
    ] = False


WRITING_REQUEST = ("paths", "select", "config", "no_cache", "jobs")
GATE_REQUEST = ("tracked", "staged", "config", "no_cache", "jobs")
