"""Everything that the reducer can report. A diagnostic is a code and a count, and echoes no input."""

from collections.abc import Mapping

from chatgate.contract.model import Diagnostic, Severity

_CATALOGUE: dict[str, tuple[Severity, bool]] = {
    # code: (severity, whether the transcript may lack something)
    "ambiguous_tool_call": ("error", False),
    "missing_source_identity": ("error", False),
    "damaged_line": ("warning", True),
    "history_cycle": ("warning", True),
    "history_gap": ("warning", True),
    "history_truncated": ("warning", True),
    "malformed_input": ("warning", True),
    "missing_tool_result": ("warning", True),
    "other_session": ("warning", True),
    "unannounced_tool_call": ("warning", True),
    "unknown_input": ("warning", True),
    "unreachable_history": ("warning", True),
    "other_branch": ("info", False),
    "unannounced_permission": ("info", False),
}


def describe(counts: Mapping[str, int]) -> list[Diagnostic]:
    return [
        {"code": code, "severity": severity, "count": counts[code], "affectsCompleteness": lacking}
        for code, (severity, lacking) in _CATALOGUE.items()
        if counts.get(code)
    ]
