"""Tells debt that was silenced from debt that was paid."""

from collections import Counter

from sdscan.engine.scan import Scan
from sdscan.model.findings import Key, Slot
from sdscan.patterns import Paths
from sdscan.rule import AnyRule


class Silences:
    def __init__(self, scan: Scan) -> None:
        self._plan = scan.plan
        self._left = Counter((each.finding.key, each.finding.subject) for each in scan.silenced)

    def take(self, key: Key, slot: Slot) -> bool:
        """Whether a suppression or an `allow` accounts for this debt. Each finding does so once."""
        if self._left[key, slot.subject]:
            self._left[key, slot.subject] -= 1
            return True
        return key.rule in self._plan.rules and is_allowed(self._plan.load(key.rule), key.file)


def is_allowed(rule: AnyRule, path: str) -> bool:
    allowed = rule.settings.get("allow")
    return isinstance(allowed, Paths) and path in allowed
