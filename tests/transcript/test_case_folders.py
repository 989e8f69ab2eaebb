"""A case is read only when every file matches its manifest, and only from its own folder."""

import json
import shutil

import pytest

from chatgate.contract.data import CASES
from chatgate.contract.errors import InputError
from chatgate.scenario.authoring import update_case
from chatgate.scenario.folders import load_case
from chatgate.scenario.model import load_scenario


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(CASES / "representative", tmp_path / "mine")


def edit(path, change):
    path.write_bytes(change(path.read_bytes()))


DAMAGE = {
    "unlisted": (lambda folder: (folder / "extra.txt").touch(), r"extra.txt: the manifest does not list"),
    "missing": (lambda folder: (folder / "acp-log.jsonl").unlink(), r"acp-log.jsonl: .* it is missing"),
    "changed": (
        lambda folder: edit(folder / "expected-model.json", lambda old: old + b" "),
        r"expected-model.json: the file has changed",
    ),
    "crlf": (
        lambda folder: edit(folder / "chat-records.jsonl", lambda old: old.replace(b"\n", b"\r\n")),
        r"chat-records.jsonl: its line ends",
    ),
    "no manifest": (
        lambda folder: (folder / "manifest.json").unlink(),
        r"manifest.json: the manifest is missing",
    ),
    "link": (
        lambda folder: (folder / "link").symlink_to(folder.parent),
        r"link: a case holds only plain files",
    ),
    "path out of the folder": (
        lambda folder: edit(
            folder / "manifest.json", lambda old: old.replace(b'"acp-log.jsonl"', b'"../secret"')
        ),
        r"manifest.json:\d+: ",
    ),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_is_an_error_that_names_the_file(folder, damage):
    spoil, message = DAMAGE[damage]
    spoil(folder)
    with pytest.raises(InputError, match=message):
        load_case(folder)


def test_wires_and_expected_files_alone_are_a_case(folder):
    (folder / "scenario.yaml").unlink()
    update_case(folder)
    assert load_case(folder).expected == load_case(CASES / "representative").expected


def test_an_assertion_about_nothing_is_refused(folder):
    (folder / "scenario.yaml").unlink()
    (folder / "expected-render-items.json").write_text(json.dumps({"apart": [[0], [99]]}))
    with pytest.raises(InputError, match="names a block past"):
        update_case(folder)


def scenario_from(tmp_path, content):
    (tmp_path / "scenario.yaml").write_bytes(content)
    return load_scenario(tmp_path / "scenario.yaml")


def test_yaml_keeps_text_as_it_was_typed(tmp_path):
    scenario = scenario_from(tmp_path, b"\xef\xbb\xbfturns:\r\n  - prompt: [no, 1:30, 2024-01-01, 010]\r\n")
    assert scenario.turns[0].prompt == ["no", "1:30", "2024-01-01", "010"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"turns:\n  - prompt: a\n    stesp: []\n", r"(?s):3: unknown key 'stesp'.*did you mean 'steps'"),
        (b"turns:\n  - prompt: a\n    prompt: b\n", r":3: .*duplicate key"),
        (b"turns:\n  - prompt: a\n    end: Canceled\n", r"(?s):3: .*did you mean 'cancelled'"),
        (b"turns:\n  - {prompt: a, end: open}\n  - prompt: b\n", r":2: only the last turn"),
        (b"turns:\n  - prompt: a\n    steps:\n      - finish: job\n", r":4: no background call"),
        (b"turns:\n  - prompt: a\n    steps:\n      - {say: a, think: b}\n", r"(?s):4: .*exactly one of"),
        (b"a: 1\nb: *a\n", r":2: .*aliases"),
        (b"a: 1\nb: !!bool maybe\n", r":2: .*needs quotes"),
        (b"turns: " + b"[" * 5000, r":1: .*nested past"),
        (b"turns:\n\t- prompt: a\n", r":2: not valid YAML"),
        (b"turns: caf\xe9\n", r"save it as UTF-8"),
        (b"", r"must be of type object"),
    ],
)
def test_a_bad_scenario_gets_its_line_and_a_hint(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        scenario_from(tmp_path, content)
