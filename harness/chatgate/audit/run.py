"""An audit: every file on its own, then each live recording beside its history."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import Browser, Error, sync_playwright

from chatgate.audit import exports, files
from chatgate.audit.files import Stream
from chatgate.contract.chromium import HOW_TO_GET_A_BROWSER, find_chromium, launch
from chatgate.contract.errors import BlockedError, InputError
from chatgate.contract.requirements import requirements
from chatgate.contract.secrets import MASK, find_home_paths
from chatgate.gate.evidence import safe_message
from chatgate.gate.report import Report, Subject, build_report
from chatgate.gate.results import Result, Status
from chatgate.gate.verdict import Coverage
from chatgate.probes import live_and_history, producer
from chatgate.probes.assets import Asset, has_integrity, names_a_digest, safe_to_print
from chatgate.probes.browser import PageError
from chatgate.probes.canary import Scanner
from chatgate.probes.exported import Export
from chatgate.probes.finding import Finding

MAX_FINDINGS = 50
"""For one requirement in one file. The rest are counted."""

_URL = re.compile(r"\S+://\S+|local file \S+")


class Audit:
    def __init__(self, canaries: Sequence[str] = (), assets: Sequence[Asset] = ()) -> None:
        self.notes: list[str] = []
        """What the user may have expected to be judged, and was not."""
        self._scanner = Scanner({f"canary number {n}": text for n, text in enumerate(canaries, 1)})
        self._assets = assets
        self._results: list[Result] = []
        self._closing = ExitStack()
        self._chromium: Browser | None = None

    def run(self, paths: Sequence[Path]) -> Report:
        read = {name: files.read(path) for name, path in _named(paths).items()}
        streams = {name: each for name, each in read.items() if isinstance(each, Stream)}
        if len(streams) == len(read) and (self._scanner.size or self._assets):
            raise InputError("--canary and --asset are for an export, and only recordings were given")
        with self._closing:
            for name, each in read.items():
                if isinstance(each, Stream):
                    self._record(name, _judge_stream(each))
                else:
                    self._judge_export(name, each)
        self._compare(streams)
        coverage = Coverage(contracts=["transcript"], profile="contract", filtered=True, producer=True)
        subject = next(iter(read)) if len(read) == 1 else f"{len(read)} files"
        return build_report(
            self._results, list(requirements().values()), coverage, Subject(self._safe(subject), "")
        )

    def _judge_export(self, name: str, export: Export) -> None:
        verdicts: list[tuple[str, list[Finding]]] = []
        if export.html is not None:
            self._check_copies(export)
            try:
                verdicts += exports.judge_in_browser(export, self._browser(), self._assets)
            except (BlockedError, PageError) as error:
                status: Status = "blocked" if isinstance(error, BlockedError) else "fail"
                self._results += [
                    self._result(one, name, status, str(error)) for one in exports.NEED_A_BROWSER
                ]
        # After the browser, so that what the page showed is searched too.
        verdicts += exports.judge_bytes(export, self._assets)
        if self._scanner.size:
            verdicts.append(("EXP-CANARIES", export.leaks(self._scanner)))
        self._record(name, verdicts)
        if any(one == "EXP-NETWORK" and found for one, found in verdicts) and export.markup.remote_code():
            self.notes.append(
                f"{name} loads remote code. To judge what it then does, give each file with --asset."
            )

    def _check_copies(self, export: Export) -> None:
        """The browser would refuse a wrong copy, and the page would get the blame."""
        declared = {url: integrity for _, url, integrity in export.markup.remote_code()}
        for asset in self._assets:
            integrity = declared.get(asset.url, "")
            if names_a_digest(integrity) and not has_integrity(asset.content, integrity):
                cause = f"the copy of {safe_to_print(asset.url)} does not have the page's integrity hash"
                raise InputError(self._safe(cause), hint="take the file from the release that wrote the page")

    def _browser(self) -> Browser:
        if self._chromium is None:
            if not (executable := find_chromium()):
                raise BlockedError(HOW_TO_GET_A_BROWSER)
            with ExitStack() as started:
                try:
                    self._chromium = started.enter_context(
                        launch(started.enter_context(sync_playwright()), executable)
                    )
                except Error as error:
                    raise BlockedError(f"Chromium did not start: {error.message}") from error
                self._closing.push(started.pop_all())
        return self._chromium

    def _compare(self, streams: Mapping[str, Stream]) -> None:
        recordings = {name: stream.recorded for name, stream in streams.items()}
        lives = {name: each for name, each in recordings.items() if each.live}
        histories = {
            name: each.history for name, each in recordings.items() if each.history and not each.live
        }
        # Bare ACP updates do not say whether they are a replay. Of two files, the later is taken as one.
        if not histories and len(lives) == 2 and (bare := [name for name in lives if lives[name].is_bare]):
            histories[bare[-1]] = lives.pop(bare[-1]).live
        for live_name, live in lives.items():
            same = [
                name
                for name in histories
                if live.sessions & recordings[name].sessions
                or not (live.sessions and recordings[name].sessions)
            ]
            if histories and (live.rewound or not same):
                why = "it was rewound" if live.rewound else "no history of its session was given"
                self.notes.append(f"{live_name} is not compared with a history: {why}.")
                continue
            for name in [name for name in same if Path(name).parent == Path(live_name).parent] or same:
                found = (
                    (one, probe(live.live, histories[name])) for one, probe in live_and_history.PROBES.items()
                )
                self._record(f"{live_name} against {name}", found)

    def _record(self, name: str, verdicts: Iterable[tuple[str, list[Finding] | None]]) -> None:
        by_requirement: defaultdict[str, list[Finding]] = defaultdict(list)
        for requirement, findings in verdicts:
            if findings is not None:
                by_requirement[requirement] += findings
        for requirement, findings in by_requirement.items():
            messages = [str(finding) for finding in findings[:MAX_FINDINGS]]
            messages += [f"and {len(findings) - MAX_FINDINGS:,} more"] * (len(findings) > MAX_FINDINGS)
            failures = [self._result(requirement, name, "fail", message) for message in messages]
            self._results += failures or [self._result(requirement, name, "pass", "")]

    def _result(self, requirement: str, name: str, status: Status, message: str) -> Result:
        name = self._safe(name)
        return Result(requirement, f"audit/{name}", status, name, judged=1, message=self._safe(message))

    def _safe(self, text: str) -> str:
        """A finding names URLs, keys and files, and any of them may itself be what leaked."""
        for span in reversed(list(find_home_paths(text))):
            text = text[: span.start] + MASK + text[span.end :]
        for pattern in (_URL, re.compile(r"[^\s.:]+"), re.compile(r"(?s).+")):
            text = pattern.sub(
                lambda part: MASK if self._scanner.scan(part[0].encode(errors="replace")) else part[0], text
            )
        return safe_message(text)


def _judge_stream(stream: Stream) -> Iterator[tuple[str, list[Finding] | None]]:
    damaged = "is not a whole, well-formed message in UTF-8"
    yield "PROD-WELL-FORMED", [Finding(f"line {line}", damaged) for line in stream.damaged_lines]
    yield from ((requirement, probe(stream.recorded)) for requirement, probe in producer.PROBES.items())


def _named(paths: Sequence[Path]) -> dict[str, Path]:
    """Names below the common folder, so that a report does not tell where the files were."""
    absolute = {Path(os.path.abspath(path)): path for path in paths}  # noqa: PTH100
    root = os.path.commonpath([path.parent for path in absolute])
    return {path.relative_to(root).as_posix(): given for path, given in absolute.items()}
