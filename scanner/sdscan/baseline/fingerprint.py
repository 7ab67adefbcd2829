"""A short sketch of a piece of code, from which its likeness to another can be estimated.

It is a one-permutation MinHash over the code's distinct words and lines. Words survive
re-wrapping, and lines tell apart two functions that share a vocabulary. The hash, the features
and the alphabet are part of the baseline's format.
"""

from collections.abc import Collection, Iterable
from operator import eq
from zlib import crc32

SIZE = 48
EMPTY = "."
ALPHABET = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_"
_ONLY_WORDS = bytes(b if b > 127 or chr(b).isalnum() or chr(b) == "_" else 32 for b in range(256))
_COMMON = frozenset(
    b"and as break bool class const continue def elif else extends false False float for func if "
    b"in int is None not null or pass return self static String true True var void while".split()
)
_LEAST_RESTORED, _SHARE_RESTORED = 4, 0.7
_MOST_LEFT_BEHIND = 0.7  # of the part's features; if more are still there, it is a twin
_DOUBT = 2  # unrelated one-liners share the words of their violation, and little else is there
_BARE_SIGNATURE = len(b")->void:")


def features_of(text: bytes, name: str = "") -> set[bytes]:
    """With `name`, the first line is a header, which counts only for its parameters."""
    features = set()
    if name:
        header, _, text = text.partition(b"\n")
        signature = header.partition(b"(")[2].translate(None, b" \t")
        features = {signature} if len(signature) > _BARE_SIGNATURE else set()
        text = text if text.strip() else header.rpartition(b":")[2]
    features.update(telling_words(text).difference(name.encode().split(b".")))
    features.update(text.translate(None, b" \t").split())
    return features


def telling_words(text: bytes) -> set[bytes]:
    """Less those that any code has."""
    words = set(text.translate(_ONLY_WORDS).split()) - _COMMON
    return {word for word in words if len(word) > 1 and not word.isdigit()}


def fingerprint(features: Iterable[bytes]) -> str:
    bins = [EMPTY] * SIZE
    for value in sorted(map(crc32, features)):
        bins[value % SIZE] = ALPHABET[value >> 8 & 63]
    return "".join(bins)


def similarity(first: str, second: str) -> float:
    """An estimate of the share of features that the two have in common."""
    if first == second:
        return 1.0
    shared = sum(map(eq, first.replace(EMPTY, "!"), second))
    both_empty = sum(map(eq, first, second)) - shared
    return shared / min(SIZE - both_empty + _DOUBT, SIZE)


def was_part_of(whole: str, part: Collection[bytes], rest: Collection[bytes]) -> bool:
    """Whether `part` has left the code that `whole` was made from, of which `rest` remains.

    Where `part` adds to the fingerprint of `rest`, it must restore the old one. A copy adds
    nothing, and unrelated code restores nothing.
    """
    if len(set(part).intersection(rest)) > len(part) * _MOST_LEFT_BEHIND:
        return False
    alone, together = fingerprint(rest), fingerprint([*rest, *part])
    added = [
        now == was for now, left, was in zip(together, alone, whole, strict=True) if now != left
    ]
    return sum(added) >= max(_LEAST_RESTORED, len(added) * _SHARE_RESTORED)
