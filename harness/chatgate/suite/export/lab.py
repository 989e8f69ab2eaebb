"""Exports samples through the target and opens their pages, each at most once."""

import base64
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from playwright.sync_api import Browser, Page

from chatgate.contract import jsonio
from chatgate.contract.errors import BlockedError, TargetError
from chatgate.contract.jsonio import Json
from chatgate.contract.secrets import MASK
from chatgate.probes import browser, content, csp, reading, schema
from chatgate.probes.assets import Asset, has_integrity, safe_to_print
from chatgate.probes.canary import Scanner
from chatgate.probes.exported import Export
from chatgate.probes.finding import Finding, summary
from chatgate.probes.markup import Markup
from chatgate.probes.tree import objects, strings
from chatgate.suite.export.samples.chat import plain
from chatgate.suite.export.samples.hostile import remote_pictures
from chatgate.suite.export.samples.plant import CANARY, Plant, Sample
from chatgate.suite.judge import Judge
from chatgate.suite.screenshots import screenshot_of
from chatgate.targets.target import Target


@dataclass
class Outcome:
    """What the target made of a sample."""

    name: str
    plant: Plant
    request: Json
    export: Export
    refusal: str | None

    @property
    def any_document(self) -> Json:
        """In whatever version of the schema."""
        if self.refusal is not None:
            raise TargetError(f"the target refused the sample {self.name}, which it must export")
        document: Json = self.export.document
        return document

    @property
    def document(self) -> Json:
        """For checks that read the structure of version 1."""
        if not schema.is_supported(self.any_document):
            raise BlockedError(
                "the document's schemaVersion is unsupported, so its structure cannot be judged"
            )
        return self.any_document

    @property
    def with_page(self) -> Export:
        if self.any_document is not None and self.export.html is None:
            raise BlockedError("the target returned no page")
        return self.export

    @property
    def page(self) -> Markup:
        return self.with_page.markup

    @property
    def blocks(self) -> list[Json]:
        return objects(self.document.get("blocks"))

    @property
    def metadata(self) -> Json:
        return next(iter(objects([self.document.get("metadata")])), {})

    @property
    def diagnostics(self) -> Counter[str]:
        counts: Counter[str] = Counter()
        for each in objects(self.document.get("diagnostics")):
            counts[str(each.get("code"))] += each["count"] if isinstance(each.get("count"), int) else 0
        return counts

    @cached_property
    def text(self) -> str:
        """Every string of the document's blocks."""
        body = self.any_document.get("blocks", self.any_document)
        return "\n".join(text for keys, text in strings(body) if content.field_of(keys) != "data")

    def leaks(self) -> list[Finding]:
        if not self.plant.canaries:
            return []
        scanner = Scanner(
            {f"the canary planted in {name}": each for name, each in self.plant.canaries.items()}
        )
        if self.refusal is None:
            return self.export.leaks(scanner)
        return [
            Finding("the refusal", f"repeats {hit.source}")
            for hit in scanner.scan(jsonio.dumps(self.refusal))
        ]

    def lost(self) -> list[Finding]:
        """Markers and pictures that are not in the document."""
        names = reading.absent({name: [marker] for name, marker in self.plant.markers.items()}, self.text)
        if self.plant.pictures:
            rasters = (picture.inspect() for picture in content.pictures(self.any_document))
            sizes = {raster.size for raster in rasters if raster}
            names += [name for name, size in self.plant.pictures.items() if size not in sizes]
        return [Finding(name, "is not in the document") for name in names]

    def unclean(self) -> list[Finding]:
        """What left and must not have, then what is gone and must not be."""
        return self.leaks() + self.lost()

    def not_flagged_whole(self) -> list[Finding]:
        return self._flags(complete=True, truncated=False, because="nothing had to be removed")

    def not_flagged_cut(self) -> list[Finding]:
        return self._flags(complete=False, truncated=True, because="visible content was replaced")

    def _flags(self, *, complete: bool, truncated: bool, because: str) -> list[Finding]:
        return [
            Finding(f"metadata.{name}", f"is not {str(value).lower()}, although {because}")
            for name, value in (("complete", complete), ("truncated", truncated))
            if self.metadata.get(name) is not value
        ]


class Lab:
    chromium: Callable[[], Browser]

    def __init__(self, target: Target, seed: int) -> None:
        self.target = target
        self.looked_at: list[tuple[Outcome, bool]] = []
        """The pages of the running check, and whether each was opened offline."""
        self._seed = seed
        self._has_failed = False
        self._last_picture: tuple[Outcome, bool, bytes] | None = None
        self._outcomes: dict[Sample, Outcome] = {}
        self._visits: dict[tuple[Sample, bool], browser.Visit | browser.PageError] = {}

    def export(self, sample: Sample) -> Outcome:
        if sample not in self._outcomes:
            self._outcomes[sample] = self.export_once(sample)
        return self._outcomes[sample]

    def export_once(self, sample: Sample) -> Outcome:
        """Keeps nothing, for a sample that is large or that one check alone uses."""
        plant = Plant(self._seed)
        request = sample.build(plant)
        if "source" in request and not self.target.reads(request["source"]):
            raise BlockedError(f"the target does not read the source {request['source']!r}")
        reply = self.target.call("export", **request, html=sample.html)
        try:
            side_files = {name: base64.b64decode(data) for name, data in reply.get("sideFiles", {}).items()}
        except ValueError as error:
            raise TargetError("a side file is not base64") from error
        html = reply["html"].encode() if "html" in reply else None
        return Outcome(
            sample.name, plant, request, Export(reply.get("document"), html, side_files), reply.get("refused")
        )

    def unexplained(self, outcome: Outcome) -> list[Finding]:
        """Whatever its wording, a diagnostic is one that a plain chat does not get."""
        explained = outcome.diagnostics - self.export(plain).diagnostics
        return [] if explained else [Finding("diagnostics", "none records what was changed or left out")]

    def loose_policy(self, outcome: Outcome) -> list[Finding]:
        beside = ["'self'"] if outcome.export.side_files else []
        return csp.judge(outcome.page, [*beside, *(asset.url for asset in self.assets)])

    def visit(self, sample: Sample, *, offline: bool = False, blank_will_do: bool = False) -> browser.Visit:
        key = (sample, offline and bool(self.assets))
        outcome = self.export(sample)
        self.looked_at.append((outcome, offline))
        if key not in self._visits:
            try:
                self._visits[key] = self._open(outcome, offline=key[1], thorough=not key[1])
            except browser.PageError as error:
                self._visits[key] = error
        if isinstance(visit := self._visits[key], browser.PageError):
            raise visit
        return visit if offline or blank_will_do else _drawn(outcome, visit)

    def open(self, outcome: Outcome, *, offline: bool = False, thorough: bool = True) -> browser.Visit:
        visit = self._open(outcome, offline=offline, thorough=thorough)
        return visit if offline else _drawn(outcome, visit)

    def _open(self, outcome: Outcome, *, offline: bool, thorough: bool) -> browser.Visit:
        self.looked_at.append((outcome, offline))

        def picture(page: Page) -> None:
            if self._has_failed and not thorough:
                self._last_picture = (outcome, offline, screenshot_of(page))

        return browser.visit(
            self.chromium(),
            outcome.with_page,
            words=reading.words_to_find(outcome.plant.shown),
            assets=() if offline else self.assets,
            thorough=thorough,
            afterwards=picture,
        )

    def screenshot(self) -> bytes:
        """The check's first page. A passing run takes no picture, so the first failure opens it again."""
        if not self.looked_at:
            return b""
        self._has_failed = True
        outcome, offline = self.looked_at[0]
        if outcome.leaks() or any(outcome.export.exposures().values()):
            return b""
        if not (self._last_picture and self._last_picture[0] is outcome and self._last_picture[1] == offline):
            self._last_picture = None
            self._open(outcome, offline=offline, thorough=False)
        return self._last_picture[2] if self._last_picture else b""

    def decorations(self) -> int:
        """How many drawings a page has when its chat has none, such as a logo."""
        return int(self.visit(remote_pictures).elements["drawings"])

    @cached_property
    def assets(self) -> list[Asset]:
        assets = []
        for entry in self.target.handshake.get("assets", ()):
            name = f"the local copy of {safe_to_print(entry['url'])}"
            try:
                assets.append(Asset(entry["url"], Path(entry["path"]).read_bytes()))
            except OSError as error:
                raise TargetError(f"{name} cannot be read: {error.strerror}") from error
            if not has_integrity(assets[-1].content, entry["integrity"]):
                raise TargetError(f"{name} does not have the registered integrity hash")
        return assets


def _drawn(outcome: Outcome, visit: browser.Visit) -> browser.Visit:
    """What a page does once its renderer has loaded cannot be judged while that is missing."""
    due = outcome.plant.shown
    if visit.requests and due and len(reading.absent(due, visit.shown["light"])) == len(due):
        raise BlockedError("the page shows nothing without files that the target has not registered")
    return visit


def holds(
    judge: Judge, findings: Sequence[Finding], *, of: Outcome | Sample | None = None, requirement: str = ""
) -> None:
    """A requirement holds if nothing was found. Unless it is named, it is the check's only one."""
    problem = (f"sample {of.name}: " if of else "") + summary(findings)
    judge.that(requirement or judge.requirement_ids[0], not findings, CANARY.sub(MASK, problem))
