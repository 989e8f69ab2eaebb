"""Makes what a target said fit for a report: short, printable, and free of secrets and canaries."""

import json
import re
from typing import Any

from chatgate.contract import jsonio
from chatgate.contract.secrets import MASK, find_secrets
from chatgate.gate.results import Difference

_MAX_MESSAGE = 700
_MAX_VALUE = 160
_MAX_DIFFERENCES = 5
# A planted value has the word and a digit in it. The word alone is prose.
_CANARY = re.compile(r"(?<![\w-])(?=[\w-]*?(?i:canary))(?=[\w-]*?\d)[\w-]++")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]")


def masked(text: str) -> str:
    text, pieces, end = jsonio.mend(text), [], 0
    for span in find_secrets(text):
        pieces += [text[end : span.start], MASK]
        end = span.end
    text = _CANARY.sub(MASK, "".join(pieces) + text[end:])
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def holds_secret(text: str) -> bool:
    text = jsonio.mend(text)
    return any(find_secrets(text)) or _CANARY.search(text) is not None


def safe_message(text: str) -> str:
    return _clipped(masked(text), _MAX_MESSAGE)


def differences(expected: Any, actual: Any) -> list[Difference]:
    from deepdiff import DeepDiff  # Slow to import, and a passing run never needs it.
    from deepdiff.helper import notpresent

    tree = DeepDiff(expected, actual, view="tree", zip_ordered_iterables=True, threshold_to_diff_deeper=0)
    levels = sorted(
        (level for changes in tree.values() for level in changes),
        key=lambda level: [f"{step:>9}" for step in level.path(output_format="list")],
    )
    found = []
    for level in levels[:_MAX_DIFFERENCES]:
        want, got = (
            "(nothing)"
            if value is notpresent
            else masked(json.dumps(value, ensure_ascii=False, default=repr))
            for value in (level.t1, level.t2)
        )
        same = next((at for at, pair in enumerate(zip(want, got, strict=False)) if pair[0] != pair[1]), 0)
        start = same - 40 if same > _MAX_VALUE - 40 else 0
        want, got = (("…" if start else "") + _clipped(text[start:], _MAX_VALUE) for text in (want, got))
        found.append(Difference(path=safe_message(level.path(root="") or "value"), expected=want, actual=got))
    return found


def _clipped(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[:limit]}… ({len(text) - limit:,} more)"
