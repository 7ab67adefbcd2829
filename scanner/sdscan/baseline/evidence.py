"""What the comparison may ask about the code as it is now."""

from collections.abc import Collection
from typing import Protocol

from sdscan.model.findings import Finding, Key
from sdscan.model.subjects import Renaming


class Evidence(Protocol):
    def fingerprint(self, path: str, scope: str) -> str | None:
        """`None` if there is no such code."""

    def features(self, path: str, scope: str) -> Collection[bytes]:
        """What the fingerprint is made from."""

    def mark(self, finding: Finding) -> str: ...

    def is_gone(self, renaming: Renaming, key: Key) -> bool:
        """Whether its old word means nothing any more, as seen from the code at `key`."""

    def adds_up(self, rule: str) -> bool:
        """Whether the metrics of two parts of some code sum to that of the whole."""
