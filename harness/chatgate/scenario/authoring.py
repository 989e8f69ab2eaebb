"""The only writer of a case's generated files and hashes."""

import json
import os
import shutil
from hashlib import sha256
from pathlib import Path

from chatgate.contract import jsonio
from chatgate.contract.authored import load_authored
from chatgate.contract.data import CASES, SCHEMAS
from chatgate.contract.files import write_whole
from chatgate.contract.jsonio import Json
from chatgate.scenario.case import WIRE_FILES, Case, source_of_wire
from chatgate.scenario.expected import case_of
from chatgate.scenario.folders import MANIFEST, SCENARIO, case_files, inside, read_case_files
from chatgate.scenario.model import load_scenario

FIXTURE_VERSION = 1
_SCHEMA = SCHEMAS / "scenario.schema.json"


def wanted_files(folder: Path) -> dict[str, bytes]:
    """What the generated files and the manifest should hold, given the files that the author wrote."""
    files = {name: (folder / name).read_bytes() for name in case_files(folder)}
    kept: Json = {}
    if SCENARIO in files:
        scenario = load_scenario(folder / SCENARIO)
        case = case_of(folder.name, scenario)
        generated = {WIRE_FILES[wire]: _json_lines(messages) for wire, messages in case.wires.items()}
        generated |= {
            f"expected-{name}.json": _one_entry_a_line(value) for name, value in case.expected.items()
        }
        kept = {
            "about": scenario.about,
            "expectedDiagnostics": [] if scenario.stamped else ["missing_source_identity"],
        }
    else:
        case, generated = Case(folder.name, *read_case_files(folder)), {}
        if (folder / MANIFEST).exists():
            kept = load_authored(inside(folder, MANIFEST), "manifest")
    hashes = {name: sha256(content).hexdigest() for name, content in sorted((files | generated).items())}
    return generated | {MANIFEST: jsonio.pretty(_manifest(case, kept) | {"hashes": hashes})}


def outdated_files(folder: Path) -> dict[str, tuple[bytes, bytes]]:
    """For each file that an update would change, what it holds and what it would hold."""
    held = {
        name: (inside(folder, name).read_bytes() if (folder / name).exists() else b"", wanted)
        for name, wanted in wanted_files(folder).items()
    }
    return {name: (old, new) for name, (old, new) in held.items() if old != new}


def update_case(folder: Path) -> dict[str, tuple[bytes, bytes]]:
    changes = outdated_files(folder)
    for name, (_, content) in changes.items():
        write_whole(folder / name, content)
    return changes


def create_case(folder: Path, scenario: str) -> None:
    """Write a scenario and all that follows from it, or nothing."""
    # A hidden folder is no case, so a run that starts meanwhile is not disturbed.
    draft = folder.with_name(f".draft-{os.getpid()}") / folder.name
    try:
        pointer = f"# yaml-language-server: $schema={_schema_for_editors(folder.parent)}\n"
        write_whole(draft / SCENARIO, (pointer + scenario).encode())
        update_case(draft)
        draft.rename(folder)
    finally:
        shutil.rmtree(draft.parent, ignore_errors=True)


def refresh_editor_schema(root: Path) -> None:
    if (root / _SCHEMA.name).exists():
        _schema_for_editors(root)


def _schema_for_editors(root: Path) -> str:
    """The schema's path from a case. Another project gets a copy: an install's path is one machine's."""
    if root.resolve() == CASES:
        return f"../../{SCHEMAS.name}/{_SCHEMA.name}"
    write_whole(root / _SCHEMA.name, _SCHEMA.read_bytes())
    return f"../{_SCHEMA.name}"


def _manifest(case: Case, kept: Json) -> Json:
    derived = {
        "fixtureVersion": FIXTURE_VERSION,
        "name": case.name,
        "sources": list(dict.fromkeys(map(source_of_wire, case.wires))),
        "consumers": [name for name in ("model", "render-items", "export") if name in case.expected],
        "capabilities": sorted({block["kind"] for block in case.expected["model"]["blocks"]}),
    }
    return derived | {"complete": True, "expectedDiagnostics": []} | kept | derived


def _json_lines(messages: list[Json]) -> bytes:
    return b"".join(jsonio.dumps(message) + b"\n" for message in messages)


def _one_entry_a_line(value: Json) -> bytes:
    """JSON that reads well in a diff."""

    def line(item: object) -> str:
        return json.dumps(item, ensure_ascii=False)

    def member(item: object) -> str:
        if item and isinstance(item, list):
            return "[\n" + ",\n".join(f"    {line(one)}" for one in item) + "\n  ]"
        return line(item)

    members = ",\n".join(f"  {line(name)}: {member(item)}" for name, item in value.items())
    return f"{{\n{members}\n}}\n".encode("utf-8", "backslashreplace")
