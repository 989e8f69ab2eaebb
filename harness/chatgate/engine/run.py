"""One run of the gate: its target, cases and coverage, set up once in each process."""

from hashlib import sha256
from pathlib import Path

import pytest

from chatgate.contract import data
from chatgate.contract.errors import InputError, TargetError
from chatgate.contract.jsonio import Json
from chatgate.contract.requirements import GATES, Contract
from chatgate.engine.channels import open_channel
from chatgate.engine.selection import Selection, parse_shard
from chatgate.engine.settings import Settings
from chatgate.gate.evidence import safe_message
from chatgate.gate.expectations import load_expectations
from chatgate.gate.formats import remove_reports
from chatgate.gate.report import Subject
from chatgate.gate.verdict import Coverage
from chatgate.scenario.artifact_cases import load_artifact_cases
from chatgate.scenario.folders import ARTIFACT_CASES, load_cases
from chatgate.suite.context import CONTEXT, Context
from chatgate.targets.target import Target

HANDSHAKE = "chatgate_handshake"
# Other ways to leave a check out are noticed when they do.
_FILTERS = ("keyword", "maxfail", "lf", "stepwise")


class Run:
    def __init__(self, config: pytest.Config, settings: Settings, *, whole_suite: bool) -> None:
        self.settings = settings
        # Workers take the controller's handshake, so that all collect the same checks.
        handed_down = getattr(config, "workerinput", {}).get(HANDSHAKE)
        if handed_down is None and not config.option.collectonly:
            remove_reports(settings.out)
        self.shard = None if settings.shard is None else parse_shard(settings.shard)
        self.expectations = load_expectations(settings.expect) if settings.expect else None
        _check_evidence(settings)
        folders = [data.CASES, *filter(None, [settings.cases])]
        self.cases = load_cases(folders)
        self.case_digests = {case.name: case.digest for case in self.cases} | _artifact_digests(folders)
        known = TargetError(handed_down) if isinstance(handed_down, str) else handed_down
        self.target = Target(open_channel(settings), known)
        config.add_cleanup(self.target.close)
        self.handshake: Json | str
        try:
            self.handshake = self.target.handshake
        except TargetError as error:
            self.handshake = str(error)
        declared = self.handshake if isinstance(self.handshake, dict) else {}
        filtered = (
            not whole_suite
            or bool(settings.only or settings.agent)
            or any(config.getoption(name, None) for name in _FILTERS)
        )
        contracts: list[Contract] = declared.get("contracts", ["transcript"])
        dropped = declared.get("droppedCandidates", {})
        self.coverage = Coverage(
            contracts=[settings.contract] if settings.contract else contracts,
            profile=settings.profile,
            gates=settings.gate or GATES,
            filtered=filtered,
            producer=bool(declared.get("producer") or settings.agent),
            dropped_candidates={name: safe_message(reason) for name, reason in dropped.items()},
        )
        if self.coverage.has_artifacts:
            load_artifact_cases(folders)  # A slip is a message here, and a traceback at collection.
        self.selection = Selection(
            self.coverage, settings.only, self.shard, producer_only=bool(settings.agent)
        )
        is_fault = settings.target.startswith("fault:")
        name = (
            (not is_fault and declared.get("name")) or settings.adapter or settings.agent or settings.target
        )
        self.subject = Subject(_label(name), _label(declared.get("version", "")))
        # Shrinking a known failure again would only cost time.
        shrinks = self.expectations is None and not is_fault
        config.stash[CONTEXT] = Context(
            self.target, self.cases, folders, settings.seed, settings.examples, shrinks, settings.evidence
        )


def _artifact_digests(folders: list[Path]) -> dict[str, str]:
    paths = (path for folder in folders for path in sorted((folder / ARTIFACT_CASES).glob("[!.]*")))
    return {
        f"{ARTIFACT_CASES}/{path.name}": sha256(path.read_bytes()).hexdigest()
        for path in paths
        if path.is_file()
    }


def _label(text: str) -> str:
    return " ".join(safe_message(text).split())[:100]


def _check_evidence(settings: Settings) -> None:
    if settings.evidence and settings.profile != "release":
        raise InputError("only the release profile reads evidence", hint="add --profile release")
    if settings.evidence and not settings.evidence.is_dir():
        raise InputError("there is no such folder of evidence", path=settings.evidence)
