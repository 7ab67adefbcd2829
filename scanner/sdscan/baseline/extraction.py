"""Follows single findings out of the code at one key and into that at another."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cache

from sdscan.baseline.accounts import Account, take_renamed
from sdscan.baseline.entry import Baseline, Entry, slots_of
from sdscan.baseline.evidence import Evidence
from sdscan.baseline.fingerprint import was_part_of
from sdscan.baseline.marks import Departures, sift, split
from sdscan.model.findings import Key, Slot

_COST_OF_A_CALL = 3  # the statements that it takes to call a helper and return its result
# The donors tried for one new key. These keep a change to every file from taking quadratic time.
_MOST_NEARBY, _MOST_ELSEWHERE = 200, 20


class Extraction:
    """Pays for new findings with accepted ones whose code has moved, as into a helper."""

    def __init__(
        self,
        baseline: Baseline,
        accounts: Mapping[Key, Account],
        looked_at: Callable[[Key], bool],
        evidence: Evidence,
        marks_at: Callable[[Key], Sequence[str]],
    ) -> None:
        self._marks_at = cache(marks_at)
        self._baseline = baseline
        self._accounts = accounts
        self._looked_at = looked_at
        self._evidence = evidence
        self._split_off: dict[tuple[Key, Slot], int] = {}  # how much of each slot has been given

    def follow(self) -> None:
        rules = {key.rule for key, account in self._accounts.items() if account.unpaid()}
        changed = [
            key
            for key, account in self._accounts.items()
            if key.rule in rules and account.origin and self._looked_at(account.origin)
        ]
        self._follow_lines([key for key in changed if self._accounts[key].unspent])
        if seekers := [key for key, account in self._accounts.items() if account.unpaid()]:
            self._follow_blocks(sorted(seekers), changed)

    def _entry(self, key: Key) -> Entry:
        return self._baseline[(self._accounts[key].origin or key) if key in self._accounts else key]

    def _departed(self, donor: Key) -> list[str]:
        return sift(split(self._entry(donor).marks), self._marks_at(donor)).left

    def _follow_lines(self, donors: list[Key]) -> None:
        """A finding whose line has moved together with a line beside it."""
        departures = Departures()
        for donor in donors:
            departures.add(donor, self._departed(donor))
        for key, account in self._accounts.items() if departures else ():
            marks = self._marks_at(key) if account.unpaid() else ()
            for index in account.unpaid() if marks else ():
                if source := departures.claim(key.rule, marks[index]):
                    self._pay_with_unspent(key, index, source)

    def _pay_with_unspent(self, key: Key, index: int, source: Key) -> None:
        account, unspent = self._accounts[key], self._accounts[source].unspent
        if accepted := take_renamed(unspent, account.slots[index], key, self._evidence):
            account.pay(index, accepted)
            account.sources.add(source)

    def _follow_blocks(self, seekers: list[Key], changed: list[Key]) -> None:
        """Code whose entry is unchanged can have lost a part too, as one of two deep blocks."""
        anywhere = _grouped(changed, lambda key: key.rule)
        nearby = _grouped(changed, lambda key: (key.rule, key.file))
        unchanged = _grouped(
            self._baseline.keys() - self._accounts, lambda key: (key.rule, key.file)
        )
        for key in seekers:
            account, place = self._accounts[key], (key.rule, key.file)
            donors = [*nearby[place][:_MOST_NEARBY], *anywhere[key.rule][:_MOST_ELSEWHERE]]
            if not all(slot.is_counted for slot in account.slots):
                donors += unchanged[place][:_MOST_NEARBY]
            for donor in dict.fromkeys(donors):
                if donor != key and account.unpaid():
                    self._follow_block(key, donor)

    def _follow_block(self, key: Key, donor: Key) -> None:
        account, entry = self._accounts[key], self._entry(donor)
        part, rest = (self._evidence.features(each.file, each.scope) for each in (key, donor))
        is_part = was_part_of(entry.fingerprint, part, rest)
        # A block of a few lines is known by the call that has taken its place.
        is_called = bool(key.scope) and key.scope.rpartition(".")[2].encode() in rest
        for index in account.unpaid() if is_part or is_called else ():
            slot = account.slots[index]
            if slot.subject or slot.is_counted:
                if donor in self._accounts and (is_part or self._has_left(key, index, donor)):
                    self._pay_with_unspent(key, index, donor)
            elif is_part:
                self._pay_with_share(account, index, donor)

    def _has_left(self, key: Key, index: int, donor: Key) -> bool:
        """Whether the finding's line is one that the donor has lost, as far as it has marks."""
        if not (self._entry(donor).marks and (marks := self._marks_at(key))):
            return True
        return all(sift(self._departed(donor), [marks[index]]).is_old)

    def _pay_with_share(self, account: Account, index: int, donor: Key) -> None:
        """A part of code that was too large may be so too, but the parts may not have grown."""
        slot, entry = account.slots[index], self._entry(donor)
        left = self._accounts[donor].slots if donor in self._accounts else slots_of(entry.debt)
        for accepted in (each for each in entry.debt if each.covers(slot)):
            used = self._split_off.get((donor, accepted), 0) + slot.size_as(accepted)
            total = used + sum(each.size_as(accepted) for each in left)
            if not self._evidence.adds_up(donor.rule) or total <= accepted.size + _COST_OF_A_CALL:
                self._split_off[donor, accepted] = used - _COST_OF_A_CALL
                account.pay(index, slot)
                account.sources.add(donor)
                return


def _grouped(
    keys: Iterable[Key], by: Callable[[Key], Hashable]
) -> defaultdict[Hashable, list[Key]]:
    groups: defaultdict[Hashable, list[Key]] = defaultdict(list)
    for key in sorted(keys):
        groups[by(key)].append(key)
    return groups
