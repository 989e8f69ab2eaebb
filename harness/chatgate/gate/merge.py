"""Joins the shards of one run. The verdict is computed afresh from their results."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec.structs import replace

from chatgate import __version__
from chatgate.contract.errors import InputError
from chatgate.contract.requirements import Requirement
from chatgate.contract.secrets import MASK
from chatgate.gate.report import Report, Shard, build_report

_MUST_AGREE: dict[str, Callable[[Report], object]] = {
    "target": lambda report: report.target,
    "seed": lambda report: report.seed,
    "number of examples": lambda report: report.examples,
    "set of cases": lambda report: report.cases,
    "profile, contract or gate": lambda report: report.coverage,
    "set of expectations": lambda report: report.expectations and report.expectations.entries,
    "version of Python or a library": lambda report: report.versions,
    "number of shards": lambda report: report.shard and report.shard.count,
    "set of checks": lambda report: report.shard and (report.shard.plan, report.shard.run_is_filtered),
}
_MAX_NAMED = 10


def merge(shards: Sequence[tuple[Path, Report]], requirements: Sequence[Requirement]) -> Report:
    """Raises InputError unless these are all the shards of one run, each once."""
    first_path, first = shards[0]
    paths: dict[int, Path] = {}
    for path, report in shards:
        shard = _shard_of(path, report, requirements)
        for what, value_of in _MUST_AGREE.items():
            if value_of(report) != value_of(first):
                hint = "run every shard from one commit, with the same options"
                raise InputError(f"it has another {what} than {first_path}", hint=hint, path=path)
        if shard.index in paths:
            raise InputError(f"shard {shard.index} is there twice: {paths[shard.index]} is it too", path=path)
        paths[shard.index] = path
    if len(paths) < shard.count:
        looked_at = range(1, min(shard.count, len(paths) + _MAX_NAMED) + 1)
        missing = ", ".join(f"{index}/{shard.count}" for index in looked_at if index not in paths)
        raise InputError(f"a shard is missing: {missing}", hint="a shard that could not run leaves no report")
    _refuse_overlap(shards)
    return build_report(
        (result for _, report in shards for result in report.results),
        requirements,
        replace(first.coverage, filtered=shard.run_is_filtered),
        first.target,
        seed=first.seed,
        cases=first.cases,
        expectations=first.expectations.entries if first.expectations else None,
        examples=first.examples,
        versions=first.versions,
    )


def _shard_of(path: Path, report: Report, requirements: Sequence[Requirement]) -> Shard:
    if report.shard is None or not 1 <= report.shard.index <= report.shard.count:
        raise InputError("it is no shard", hint="make each with `chatgate run --shard I/N`", path=path)
    ids = [row.id for row in report.requirements]
    if report.chatgate_version != __version__ or ids != [one.id for one in requirements]:
        hint = "merge with the chatgate that ran the shards"
        raise InputError("another version of chatgate, or of its requirements, made it", hint=hint, path=path)
    return report.shard


def _refuse_overlap(shards: Sequence[tuple[Path, Report]]) -> None:
    """A copy of one shard is not another, whatever number it bears."""
    owners: dict[str, Path] = {}
    for path, report in shards:
        for check in {result.check for result in report.results if MASK not in result.check}:
            if owners.setdefault(check, path) != path:
                raise InputError(f"it repeats checks of {owners[check]}", path=path)
