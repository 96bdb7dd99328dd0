"""The words in which a variant differs from the usual wording."""

import re
from collections.abc import Iterator
from typing import Literal

from diff_match_patch import diff_match_patch

from klausel.portfolio.variants import LEFT_OUT

Change = Literal["kept", "removed", "added"]
_CHANGES: dict[int, Change] = {0: "kept", -1: "removed", 1: "added"}
_WORD = re.compile(rf" ?(?:{re.escape(LEFT_OUT)}|\d+(?:[.,]\d+)*|\w+|\S)")


def differences(usual: str, variant: str) -> Iterator[tuple[Change, str]]:
    # diff-match-patch compares characters, so each word becomes one.
    codes: dict[str, str] = {}
    before, after = (
        "".join(codes.setdefault(word, chr(0x4E00 + len(codes))) for word in _WORD.findall(f" {text}"))
        for text in (usual, variant)
    )
    words = {code: word for word, code in codes.items()}
    if len(set(before) & set(after)) < len(codes) / 4:
        changes = [(-1, before), (1, after)]  # Rewritten: a comparison would be slow, and match stray words.
    else:
        differ = diff_match_patch()
        differ.Diff_Timeout = 0
        changes = differ.diff_main(before, after, False)
        differ.diff_cleanupSemantic(changes)
    for operation, run in changes:
        yield _CHANGES[operation], "".join(words[code] for code in run)
