"""Proof that the gate ran on this very code."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from hashlib import sha256

from sdscan.engine.cache import Memo
from sdscan.engine.codec.records import pack_texts, unpack_texts
from sdscan.engine.judgement import Judgement, judge
from sdscan.engine.verdict import result_of
from sdscan.engine.workspace import Workspace
from sdscan.errors import ScanError, Unreadable
from sdscan.files.protocol import FileSystem
from sdscan.files.reading import digest, read_text
from sdscan.model.kinds import by_language
from sdscan.model.results import Result
from sdscan.version import VERSION

_FORMAT = 1
_WHOLE_ASSET = 1 << 40
_ASSETS = Memo("assets", pack_texts, unpack_texts)


def write_out(
    result: Result, judgement: Judgement, own_files: Sequence[str], more: Mapping[str, object] = {}
) -> str:
    """`own_files` are what this run writes into the project, and so cannot vouch for."""
    receipt = {
        "receipt": _FORMAT,
        "sdscan": VERSION,
        "verdict": result.verdict,
        "whole_project": judgement.focus.includes("") and not judgement.scan.plan.gaps,
        "all_rules": not judgement.scan.plan.chosen,
        "absent": sorted(judgement.scan.plan.gaps),
        "files": result.files,
        "unjudged": [each.counts() for each in result.unjudged],
        "rules": [rule.counts() for rule in result.rules],
        "left_out": list(own_files),
        "digests": _digests(judgement, list(own_files)),
    }
    return json.dumps(receipt | dict(more), indent=1, ensure_ascii=False) + "\n"


def _digests(judgement: Judgement, left_out: Sequence[str]) -> dict[str, str]:
    workspace = judgement.workspace
    recipes = [
        (name, recipe.settings, recipe.texts)
        for name, recipe in sorted(judgement.scan.plan.recipes.items())
    ]
    read = {path for path in judgement.scan.scanned if path not in left_out}
    catalogue = workspace.catalogue
    plugins = (catalogue.plugins.digest, sorted(each.digest for each in catalogue.inputs_at_load))
    files, baseline = workspace.files, workspace.config.baseline
    contents = _contents(judgement, sorted(read))
    return {
        "content": _hash((left_out, list(contents.items()))),
        "configuration": _hash((workspace.config.text, recipes, plugins)),
        "baseline": _hash(read_text(files, baseline) if judgement.has_debt else ""),
    }


def _contents(judgement: Judgement, paths: Sequence[str]) -> dict[str, str]:
    """The scan reads only an asset's first bytes. The rest is hashed once for each stamp."""
    workspace, records = judgement.workspace, judgement.scan.records
    known, stamped = workspace.cache.recall(_ASSETS, "") or {}, {}
    contents = dict(zip(paths, *records.columns(paths, "digest"), strict=True))
    assets = by_language(paths).get("asset", [])
    for path, stamp in zip(assets, workspace.files.stamps(assets), strict=True):
        key = ascii((path, stamp))
        contents[path] = known.get(key) or _whole_digest(workspace.files, path)
        if stamp is not None:
            stamped[key] = contents[path]
    if stamped != known:
        workspace.cache.remember(_ASSETS, "", stamped)
        workspace.cache.save(workspace.files.listing.paths)
    return contents


def _whole_digest(files: FileSystem, path: str) -> str:
    try:
        return digest(files.read(path, _WHOLE_ASSET))
    except Unreadable:
        return ""


def _hash(value: object) -> str:
    return sha256(ascii(value).encode()).hexdigest()


def objections(workspace: Workspace, text: str, name: str) -> list[str]:
    """Why the receipt does not hold for the project as it is now."""
    if not text:
        return ["its run did not finish"]
    try:
        receipt = json.loads(text)
        if receipt["receipt"] != _FORMAT:
            raise ValueError(name)
        if receipt["verdict"] != "pass":
            return [f"its verdict is `{receipt['verdict']}`"]
        claims = {
            "the run covered only some paths": receipt["whole_project"] is True
            or bool(receipt.get("absent")),
            "the run covered only some rules": receipt["all_rules"] is True,
            f"the run lacked {', '.join(receipt.get('absent', ())[:3])}": not receipt.get("absent"),
            f"it was made by sdscan {receipt['sdscan']}": receipt["sdscan"] == VERSION,
        }
        left_out, recorded = list(map(str, receipt["left_out"])), dict(receipt["digests"])
    except (ValueError, AttributeError, KeyError, TypeError, RecursionError) as error:
        raise ScanError(f"{name} is not a receipt that this sdscan can read") from error
    if broken := [objection for objection, holds in claims.items() if not holds]:
        return broken
    # Running the gate again also notices what no digest covers, such as a deleted font.
    judgement = judge(workspace)
    now = _digests(judgement, left_out)
    if gaps := judgement.scan.plan.gaps:
        return [f"{min(gaps)} {gaps[min(gaps)]}"]
    if changed := [part for part in now if now[part] != recorded.get(part)]:
        return [f"the {part} has changed" for part in changed]
    return ["the gate no longer passes"] if result_of(judgement).exit_code else []
