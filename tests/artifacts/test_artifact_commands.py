"""`chatgate artifacts`, against the demo in a real process."""

import json
import os
import signal
import subprocess
import sys
import time

import httpx2
import pytest
from click.testing import CliRunner

from chatgate.cli import main
from chatgate.contract.artifacts import digest_of


def run(*arguments):
    return CliRunner().invoke(main, ["artifacts", *map(str, arguments)])


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    data = tmp_path_factory.mktemp("demo")
    command = [
        sys.executable,
        "-m",
        "chatgate",
        "artifacts",
        "serve",
        "--demo",
        "--no-browser",
        "--data",
        data,
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, start_new_session=True, **pipes) as server:
        try:
            link = server.stdout.readline().split()[1]
            options, deadline = ("--data", data, "--project", "demo"), time.monotonic() + 90
            while "pending" in run("list", *options).stdout and time.monotonic() < deadline:
                time.sleep(0.2)
            yield options, link, json.loads(run("list", *options, "--json").stdout)["artifacts"]
        finally:
            os.killpg(server.pid, signal.SIGINT)  # As Ctrl-C does: Chromium's driver gets it too.
            try:
                complaints = server.communicate(timeout=60)[1]
            finally:
                server.kill()
    assert (server.returncode, complaints.count("\n")) == (0, 1), complaints
    assert not (data / "service.json").exists()


def test_the_demo_keeps_three_faces_of_each_file(demo):
    options, _, refs = demo
    for label in ("hero.png", "index.html", "teaser.webm"):
        ids = [ref["snapshotId"] for ref in refs if ref["label"] == label]
        snapshots = [json.loads(run("inspect", id, *options, "--json").stdout)["snapshot"] for id in ids]
        assert len({one.get("contentDigest") or one["thumbnailDigest"] for one in snapshots}) == 3


def test_the_link_signs_in_and_drops_its_token(demo):
    with httpx2.Client(follow_redirects=True, trust_env=False) as http:
        page = http.get(demo[1])
    assert (page.status_code, page.url.query) == (200, b"")
    assert httpx2.get(page.url, trust_env=False).status_code == 404


def test_export_writes_a_cover_and_replaces_nothing_unasked(demo, tmp_path):
    options, _, refs = demo
    first, second = [ref["snapshotId"] for ref in refs if ref["label"] == "index.html"][:2]
    out = tmp_path / "new" / "cover.png"
    assert run("export", first, *options, "--out", out).exit_code == 0
    assert digest_of(out.read_bytes()) in run("inspect", first, *options).stdout
    assert run("export", first, *options, "--out", out).exit_code == 0
    assert "--force" in run("export", second, *options, "--out", out).stderr
    assert digest_of(out.read_bytes()) in run("inspect", first, *options).stdout
    assert run("export", second, *options, "--out", out, "--force").exit_code == 0
    assert digest_of(out.read_bytes()) in run("inspect", second, *options).stdout


def test_the_local_token_is_not_sent_to_a_given_url(demo):
    options, link, _ = demo
    assert "PROJECT_NOT_FOUND" in run("list", *options, "--url", link.partition("/sign-in")[0]).stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["inspect", "nope"], "ARTIFACT_NOT_FOUND"),
        (["list", "--conversation", "nope"], "no such conversation"),
        (["list", "--message", "m"], "needs --conversation"),
        (["list", "--token", "wrong"], "PROJECT_NOT_FOUND"),
        (["list", "--url", "not a url"], "no service answers"),
        (["list", "--data", "nowhere"], "no service is running"),
    ],
)
def test_a_slip_gets_its_cause(demo, arguments, cause):
    result = run(arguments[0], *demo[0], *arguments[1:])
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
