"""How a run is watched from outside."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

Progress = Callable[[int, int], None]  # files done, and files in all


class Oversight:
    """This one stops nothing. It serves in the caller's process, where no plugin ever runs."""

    def __init__(self, progress: Progress | None = None, *, may_fork: bool = False) -> None:
        self.progress = progress
        self.may_fork = may_fork  # only a process that is all ours is safe to copy

    def detach(self) -> None:
        """In a copy of this process, which nobody watches."""
        self.progress = None

    def guard(self, activity: str, seconds: int) -> AbstractContextManager[None]:
        """Around a plugin's code, which may hang or take the process down.

        `activity` is the message for that, with `{}` for what happened.
        """
        return nullcontext()
