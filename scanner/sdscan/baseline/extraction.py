"""Follows single findings out of the code at one key and into that at another."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from sdscan.baseline.accounts import Account, take_renamed
from sdscan.baseline.entry import Baseline, slots_of
from sdscan.baseline.evidence import Evidence
from sdscan.baseline.fingerprint import was_part_of
from sdscan.baseline.marks import Departures, sift, split
from sdscan.model.findings import Key, Slot

_COST_OF_A_CALL = 3  # the statements that it takes to call a helper and return its result
_MOST_DONORS = 50  # for one new key; keeps a change to every file from taking quadratic time


class Extraction:
    """Pays for new findings with accepted ones whose code has moved, as into a helper."""

    def __init__(
        self,
        baseline: Baseline,
        accounts: Mapping[Key, Account],
        looked_at: Callable[[Key], bool],
        evidence: Evidence,
    ) -> None:
        self._baseline = baseline
        self._accounts = accounts
        self._looked_at = looked_at
        self._evidence = evidence
        self._split_off: dict[tuple[Key, Slot], int] = {}  # how much of each slot has been given

    def follow(self, marks_at: Callable[[Key], Sequence[str]]) -> None:
        rules = {key.rule for key, account in self._accounts.items() if account.unpaid()}
        shrunk = {
            key: account
            for key, account in self._accounts.items()
            if key.rule in rules and account.origin and self._looked_at(account.origin)
        }
        self._follow_lines({k: each for k, each in shrunk.items() if each.unspent}, marks_at)
        if seekers := [key for key, account in self._accounts.items() if account.unpaid()]:
            self._follow_blocks(seekers, list(shrunk))

    def _follow_lines(
        self, donors: Mapping[Key, Account], marks_at: Callable[[Key], Sequence[str]]
    ) -> None:
        """A finding whose line has moved together with a line beside it."""
        departures = Departures()
        for key, account in donors.items():
            recorded = self._baseline[account.origin or key].marks
            departures.add(key, sift(split(recorded), marks_at(key)).left)
        for key, account in self._accounts.items() if departures else ():
            marks = marks_at(key) if account.unpaid() else ()
            for index in account.unpaid() if marks else ():
                if source := departures.claim(key.rule, marks[index]):
                    self._pay_with_unspent(key, index, source)

    def _pay_with_unspent(self, key: Key, index: int, source: Key) -> bool:
        account, unspent = self._accounts[key], self._accounts[source].unspent
        if accepted := take_renamed(unspent, account.slots[index], key, self._evidence):
            account.pay(index, accepted)
            account.sources.add(source)
        return bool(accepted)

    def _follow_blocks(self, seekers: list[Key], changed: list[Key]) -> None:
        """New code that is a part of what an entry's code was, and is missing there now."""
        by_rule: dict[str, list[Key]] = {}
        by_file: dict[tuple[str, str], list[Key]] = {}
        for key in changed:
            by_rule.setdefault(key.rule, []).append(key)
        for key in self._baseline.keys() - self._accounts.keys():
            by_file.setdefault((key.file, key.rule), []).append(key)
        for key in sorted(seekers):
            nearby = sorted(
                by_rule.get(key.rule, [])[: _MOST_DONORS**2], key=lambda k: k.file != key.file
            )
            is_measured = not all(slot.is_counted for slot in self._accounts[key].slots)
            unchanged = sorted(by_file.get((key.file, key.rule), [])) if is_measured else []
            for donor in [*nearby[:_MOST_DONORS], *unchanged[:_MOST_DONORS]]:
                if donor != key and self._accounts[key].unpaid() and self._came_from(key, donor):
                    self._pay_for_block(key, donor)

    def _origin(self, key: Key) -> Key:
        return (self._accounts[key].origin or key) if key in self._accounts else key

    def _came_from(self, key: Key, donor: Key) -> bool:
        features = self._evidence.features
        whole = self._baseline[self._origin(donor)].fingerprint
        return was_part_of(whole, features(key.file, key.scope), features(donor.file, donor.scope))

    def _pay_for_block(self, key: Key, donor: Key) -> None:
        account = self._accounts[key]
        for index in account.unpaid():
            slot = account.slots[index]
            if not slot.subject and not slot.is_counted:
                self._pay_with_share(account, index, donor)
            elif donor in self._accounts:
                self._pay_with_unspent(key, index, donor)

    def _pay_with_share(self, account: Account, index: int, donor: Key) -> None:
        """A part of code that was too large may be so too, but the parts may not have grown."""
        slot, entry = account.slots[index], self._baseline[self._origin(donor)]
        left = self._accounts[donor].slots if donor in self._accounts else slots_of(entry.debt)
        for accepted in (each for each in entry.debt if each.covers(slot)):
            used = self._split_off.get((donor, accepted), 0) + slot.size_as(accepted)
            total = used + sum(each.size_as(accepted) for each in left)
            if not self._evidence.adds_up(donor.rule) or total <= accepted.size + _COST_OF_A_CALL:
                self._split_off[donor, accepted] = used - _COST_OF_A_CALL
                account.pay(index, slot)
                account.sources.add(donor)
                return
