import base64
import hashlib
import json
import os
import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner

from chatgate.cli import main
from chatgate.contract.data import CASES

CHAT = CASES / "representative"
KEY = "sk-" + "a1B2c3" * 6
RENDERER = b"""try { eval('1') } catch {}
document.body.textContent = JSON.parse(document.getElementById('chat').text).blocks[0].text"""
RENDERER_URL = "https://cdn.invalid/viewer@1.2.3/main.js?v=1"


class Audited:
    def __init__(self, status, output, folder):
        self.status, self.output = status, output
        self.files = {path.name: path.read_text() for path in folder.glob("*")}
        self.report = json.loads(self.files.get("gate-report.json", "{}"))

    def with_status(self, status):
        return {row["id"] for row in self.report["requirements"] if row["status"] == status}


@pytest.fixture
def audit(tmp_path):
    """A page is audited in a process of its own, since a thread can run only one Playwright."""

    def run(*arguments, **environment):
        arguments = ["audit", *map(str, arguments), "--out", str(tmp_path / "out")]
        if any(each.endswith(".html") for each in arguments):
            command = [sys.executable, "-m", "chatgate", *arguments]
            done = subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)
            return Audited(done.returncode, done.stdout + done.stderr, tmp_path / "out")
        done = CliRunner().invoke(main, arguments, catch_exceptions=False)
        return Audited(done.exit_code, done.output, tmp_path / "out")

    return run


def document(text, **fields):
    block = {"id": "a", "kind": "user", "clientReceivedAt": 0, "createdAt": 0, "updatedAt": 0, "text": text}
    metadata = {"exportedAt": "2030-01-01T00:00:00Z", "complete": True, "truncated": False}
    return {
        "schemaVersion": 1,
        "rendererVersion": "1.2.3",
        "blocks": [block],
        "diagnostics": [],
        "metadata": metadata,
    } | fields


@pytest.fixture
def write(tmp_path):
    def to(name, content):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content, indent=1).encode())
        return path

    return to


@pytest.fixture
def remote_page(write):
    integrity = base64.b64encode(hashlib.sha384(RENDERER).digest()).decode()
    policy = "default-src 'none'; base-uri 'none'; form-action 'none'; script-src 'nonce-n'"
    html = f"""<!doctype html><meta http-equiv=Content-Security-Policy content="{policy}"><body>Cannot load.
    <script type=application/json id=chat>{json.dumps(document("Prune the orchard before spring"))}</script>
    <script nonce=n src="{RENDERER_URL}" integrity="sha384-{integrity}" crossorigin></script>"""
    return write("remote.html", html.encode())


def test_our_own_page_and_document_pass(audit, tmp_path):
    files = [tmp_path / "chat.html", tmp_path / "chat.json"]
    for file in files:
        assert (
            CliRunner().invoke(main, ["export", str(CHAT / "daemon-events.jsonl"), "-o", str(file)]).exit_code
            == 0
        )
    done = audit(*files, "--canary", "/home/tester")
    assert (done.status, done.report["overall"], done.report["selectedVscodePath"]) == (0, "partial", None)
    assert done.with_status("pass") >= {"EXP-OFFLINE", "EXP-PRINT", "EXP-CSP-IN-FORCE", "EXP-CANARIES"}
    assert "PROD-LIVE-SEGMENTS" in done.with_status("deferred")
    assert done.files.keys() >= {"gate-report.json", "gate-report.md", "gate-report.html", "junit.xml"}


def test_a_remote_renderer_is_not_judged_until_it_is_given(audit, remote_page, write):
    alone = audit(remote_page)
    assert alone.with_status("fail") == {"EXP-NETWORK", "EXP-OFFLINE"}
    assert {"EXP-CSP-VIOLATIONS", "EXP-SHOWN"} <= alone.with_status("deferred")
    assert "--asset" in alone.output
    given = audit(remote_page, "--asset", f"{RENDERER_URL}={write('main.js', RENDERER)}")
    assert given.with_status("fail") == {"EXP-CSP-VIOLATIONS", "EXP-OFFLINE"}
    assert "EXP-SHOWN" in given.with_status("pass")


def test_a_wrong_copy_is_not_the_fault_of_the_page(audit, remote_page, write):
    done = audit(remote_page, "--asset", f"{RENDERER_URL}={write('main.js', b'other')}")
    assert (done.status, done.report) == (2, {})
    assert "integrity" in done.output


def test_with_no_browser_the_bytes_are_judged_and_nothing_repeats_a_secret(audit, write):
    html = f"<script src='https://cdn.invalid/{KEY}/hunter-two/home/x.js'></script><p>/home/alice/x {KEY}"
    done = audit(write("leak.html", html.encode()), "--canary", "hunter-two", CHATGATE_CHROMIUM="nowhere")
    assert done.status == 1
    assert done.with_status("fail") == {
        "EXP-SECRETS",
        "EXP-HOME-PATHS",
        "EXP-CANARIES",
        "EXP-CSP",
        "EXP-RENDERER-PINNED",
    }
    assert "EXP-OFFLINE" in done.with_status("blocked")
    for text in (done.output, *done.files.values()):
        assert not any(secret in text for secret in (KEY, "hunter-two", "alice"))


@pytest.mark.parametrize(
    ("content", "fails", "place"),
    [
        (document(f"use {KEY}"), "EXP-SECRETS", "blocks[0].text"),
        (document("postgres://app:s3cr3tpw@db/x"), "EXP-URL-CREDENTIALS", "blocks[0].text"),
        (document("![x](https://a.invalid/a.png)"), "EXP-IMAGES-REFUSED", "blocks[0].text"),
        (document("x", blocks=[]), "EXP-CONTENT", "blocks"),
        (document("x", schemaVersion=2), "EXP-SCHEMA", "version 2 is unsupported"),
        (document("x" * 409_600 + "y", schemaVersion=2), "EXP-SCHEMA", "unsupported"),
    ],
)
def test_a_document(audit, write, content, fails, place):
    done = audit(write("chat.json", content))
    assert (done.status, done.with_status("fail")) == (1, {fails})
    assert place in done.output


def test_a_file_is_known_by_its_content(audit, write):
    saved = b"\xef\xbb\xbf\r\n" + json.dumps(document(KEY), indent=1).replace("\n", "\r\n").encode()
    assert audit(write("CHAT.TXT", saved)).with_status("fail") == {"EXP-SECRETS"}


def test_sound_recordings_pass_alone_and_together(audit):
    done = audit(*sorted(CHAT.glob("*.jsonl")))
    assert done.status == 0
    assert done.with_status("pass") >= {"PROD-LIVE-SEGMENTS", "PROD-SAME-IDENTITY", "PROD-SAME-CONTENT"}


def test_a_history_that_holds_less_is_named(audit, write):
    lines = (CHAT / "chat-records.jsonl").read_bytes().splitlines(keepends=True)
    last = max(number for number, line in enumerate(lines) if b"You are welcome" in line)
    done = audit(CHAT / "daemon-events.jsonl", write("cut.jsonl", b"".join(lines[:last]) + lines[last][:40]))
    assert done.with_status("fail") >= {"PROD-WELL-FORMED", "PROD-SAME-CONTENT"}
    assert f"line {last + 1}: is not a whole" in done.output
    assert "assistant text from here on is missing from the history" in done.output


def test_other_sessions_are_not_compared(audit, write):
    records = (CHAT / "chat-records.jsonl").read_bytes().replace(b'"session-', b'"another-')
    done = audit(CHAT / "daemon-events.jsonl", write("other.jsonl", records))
    assert (done.status, "PROD-SAME-CONTENT" in done.with_status("deferred")) == (0, True)
    assert "no history of its session" in done.output


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (b"", [], "holds no messages"),
        (b"plain words", [], "not a chat recording"),
        (b'{"schemaVersion": 1, "blocks": [', [], "not valid JSON"),
        ("<p>x".encode("utf-16"), [], "UTF-16"),
        (b'{"schemaVersion": 1, "x": ' + b"[" * 300 + b"]" * 300 + b"}", [], "nested past"),
        (document("x"), ["--canary", "abc"], "6 bytes"),
        (document("x"), ["--asset", "main.js"], "URL=FILE"),
        (b'{"sessionUpdate": "plan"}', ["--canary", "hunter-two"], "only recordings"),
    ],
)
def test_bad_input_has_a_cause_and_leaves_no_report(audit, write, content, options, cause):
    done = audit(write("input", content), *options)
    assert (done.status, done.report) == (2, {})
    assert cause in done.output


def test_the_report_never_replaces_an_input(audit, tmp_path):
    (tmp_path / "out").mkdir()
    shutil.copy(CHAT / "chat-records.jsonl", tmp_path / "out" / "junit.xml")
    done = audit(tmp_path / "out" / "junit.xml")
    assert (done.status, done.files["junit.xml"]) == (2, (CHAT / "chat-records.jsonl").read_text())


def test_what_a_script_unpacks_is_searched(audit, write):
    html = f"<body><script>document.body.append([...'{KEY[::-1]} owt-retnuh'].reverse().join(''))</script>"
    done = audit(write("packed.html", html.encode()), "--canary", "hunter-two")
    assert done.with_status("fail") >= {"EXP-SECRETS", "EXP-CANARIES"}
