"""Options that several commands take."""

from typing import Annotated

import typer

Paths = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[PATH]...", help="Files or folders; the whole project if none.", show_default=False
    ),
]
Select = Annotated[
    list[str] | None,
    typer.Option(metavar="ID,PREFIX/", help="Only these rules. A full id also turns a rule on."),
]
Config = Annotated[
    str | None,
    typer.Option(metavar="FILE", help="The configuration, if it is not in or above this folder."),
]
NoCache = Annotated[bool, typer.Option("--no-cache", help="Neither read nor write the cache.")]
Jobs = Annotated[
    int, typer.Option(min=0, metavar="N", help="The most worker processes; 0 for one per core.")
]
Tracked = Annotated[bool, typer.Option("--tracked", help="Skip files that git does not track.")]
Staged = Annotated[bool, typer.Option("--staged", help="Judge the git index, not the work tree.")]


def group(help: str) -> typer.Typer:
    return typer.Typer(
        help=help,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
