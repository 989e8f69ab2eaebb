"""Case folders, read only after every file has matched its hash in the manifest."""

from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from pathlib import Path

from chatgate.contract.authored import MAX_FILE_BYTES, did_you_mean, fault_at, load_authored
from chatgate.contract.errors import InputError
from chatgate.contract.files import read_bytes
from chatgate.contract.jsonio import Json
from chatgate.scenario.case import CANDIDATE_OF_WIRE, EXPECTED, WIRE_FILES, Case, Wire, source_of_wire
from chatgate.wire.recording import read_objects, source_of

MANIFEST = "manifest.json"
SCENARIO = "scenario.yaml"
ARTIFACT_CASES = "artifacts"
KNOWN_FILES = (SCENARIO, *WIRE_FILES.values(), *(f"expected-{name}.json" for name in EXPECTED))


def load_cases(roots: Iterable[Path]) -> list[Case]:
    """The cases under each root. A later root's case takes the place of an earlier one of its name."""
    folders = {folder.name: folder for root in roots for folder in case_folders(root)}
    return [load_case(folder) for _, folder in sorted(folders.items())]


def case_folders(root: Path) -> list[Path]:
    if not root.is_dir():
        raise InputError("there is no such folder of cases", path=root)
    if (root / MANIFEST).exists():
        return [root.resolve()]
    folders = sorted(path for path in root.iterdir() if path.is_dir() and not path.name.startswith("."))
    if not folders:
        raise InputError(
            "it holds no case", hint="make one with `chatgate case new NAME --cases DIR`", path=root
        )
    return [folder for folder in folders if folder.name != ARTIFACT_CASES]


def load_case(folder: Path) -> Case:
    if not (folder / MANIFEST).is_file():
        raise InputError("the manifest is missing", hint=_update_hint(folder), path=folder / MANIFEST)
    hashes = load_authored(inside(folder, MANIFEST), "manifest")["hashes"]
    _verify(folder, hashes)
    return _verified_case(folder, sha256((folder / MANIFEST).read_bytes()).hexdigest())


@cache
def _verified_case(folder: Path, digest: str) -> Case:
    return Case(folder.name, *read_case_files(folder), digest)


def read_case_files(folder: Path) -> tuple[dict[Wire, list[Json]], dict[str, Json]]:
    names = case_files(folder)
    wires = {wire: _read_wire(folder / name, wire) for wire, name in WIRE_FILES.items() if name in names}
    if not wires:
        raise InputError(
            "the case has no wire file", hint=f"add one of {', '.join(WIRE_FILES.values())}", path=folder
        )
    if "acp-log" not in wires and any("method" in message for message in wires.get("acp", ())):
        wires["acp-log"] = wires.pop("acp")
    expected = {}
    for name in EXPECTED:
        path = folder / f"expected-{name}.json"
        if path.name in names:
            expected[name] = load_authored(path, f"expected-{name}")
        elif name in ("model", "gate"):
            raise InputError("every case needs this file", path=path)
    _check_references(folder, wires, expected)
    return wires, expected


def case_files(folder: Path) -> list[str]:
    """All but the manifest and what a desktop leaves behind."""
    ignored = (MANIFEST, ".DS_Store", "Thumbs.db")
    return sorted(inside(folder, path.name).name for path in folder.iterdir() if path.name not in ignored)


def inside(folder: Path, name: str) -> Path:
    path = folder / name
    if path.is_symlink() or (path.exists() and not path.is_file()):
        raise InputError("a case holds only plain files: no links, no folders", path=path)
    return path


def _verify(folder: Path, hashes: dict[str, str]) -> None:
    names = case_files(folder)
    for name in sorted({*names, *hashes}):
        path = folder / name
        if name not in names:
            raise InputError(
                "the manifest lists this file, but it is missing", hint=_update_hint(folder), path=path
            )
        if name not in hashes:
            raise InputError("the manifest does not list this file", hint=_update_hint(folder), path=path)
        content, listed = read_bytes(path, MAX_FILE_BYTES), hashes[name].lower()
        if sha256(content).hexdigest() == listed:
            continue
        if sha256(content.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")).hexdigest() == listed:
            cause = "its line ends (CRLF) or a byte-order mark changed its hash"
            raise InputError(cause, hint="restore it, and put `cases/** -text` in .gitattributes", path=path)
        raise InputError(
            "the file has changed: its hash is not the manifest's", hint=_update_hint(folder), path=path
        )
    for name in names:
        if name not in KNOWN_FILES and name != "README.md":
            raise InputError(
                "no check would read this file", hint=did_you_mean(name, KNOWN_FILES), path=folder / name
            )


def _read_wire(path: Path, wire: Wire) -> list[Json]:
    messages = list(read_objects(path))
    if source_of_wire(wire) not in map(source_of, messages):
        raise InputError(f"it holds no message of the {source_of_wire(wire)} source", path=path)
    return messages


def _check_references(folder: Path, wires: dict[Wire, list[Json]], expected: dict[str, Json]) -> None:
    """An assertion that points at nothing would never fail."""
    blocks = expected["model"]["blocks"]
    for entry, block in enumerate(blocks):
        if not wires.keys() & set(block.get("wires", wires)):
            raise fault_at(
                folder / "expected-model.json", ["blocks", entry], "this block is for no wire of the case"
            )
    render_items = expected.get("render-items", {})
    named = [action["block"] for action in render_items.get("actions", ())]
    if max(
        [*named, *(entry for group in render_items.get("apart", ()) for entry in group)], default=-1
    ) >= len(blocks):
        cause = f"it names a block past the {len(blocks)} of expected-model.json"
        raise InputError(cause, hint="blocks count from 0", path=folder / "expected-render-items.json")
    for candidate in {CANDIDATE_OF_WIRE[wire] for wire in wires} - {None, *expected["gate"]["candidates"]}:
        raise fault_at(
            folder / "expected-gate.json", ["candidates"], f"it says nothing of the candidate {candidate}"
        )


def _update_hint(folder: Path) -> str:
    return (
        f"if you meant to change the case, run `chatgate case update {folder.name} --cases {folder.parent}`"
    )
