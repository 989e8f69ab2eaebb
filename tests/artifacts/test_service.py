"""What the reference promises beyond the gate's reach."""

import os
import random
import sqlite3
from contextlib import closing
from pathlib import Path

import httpx2
import pytest

from chatgate.contract.errors import InputError
from chatgate.reference.artifacts import database
from chatgate.reference.artifacts.host import Host
from chatgate.reference.artifacts.ledger import Source
from chatgate.reference.artifacts.server import Server
from chatgate.reference.artifacts.service import Service
from chatgate.reference.artifacts.settings import Settings
from chatgate.reference.artifacts.web import Web
from chatgate.scenario.artifact_media import file_in


@pytest.fixture
def served(start):
    service = start()
    headers = {"authorization": f"Bearer {service.chats.add_member('p')}"}
    with (
        closing(Server(Web(service).app())) as server,
        httpx2.Client(base_url=server.url, headers=headers, trust_env=False, timeout=60) as http,
    ):
        yield service, http


def test_the_migration_keeps_a_database_from_before_snapshots(tmp_path, start, turn):
    (tmp_path / "data/workspaces/p").mkdir(parents=True)
    with closing(sqlite3.connect(tmp_path / "data/chat.sqlite")) as old:
        old.executescript(
            Path(database.__file__).with_name("chat.sql").read_text()
            + """INSERT INTO projects VALUES ('p', 0); INSERT INTO conversations VALUES ('c', 'p', '');
                 INSERT INTO messages VALUES (1, 'm', 'c', NULL, '', '[{"path": "a.png", "size": 3}]');"""
        )
    start()
    service = start()
    assert service.chats.produced_files("m") == ["a.png"]
    assert service.ledger.refs("m") == []
    assert turn(service, {"a.png": b"new"})[0]["capture_state"] == "ready"


def test_a_broken_blob_store_fails_captures_and_not_the_start(tmp_path, start, turn):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/snapshots").write_text("not a folder")
    assert turn(start(), {"a.png": b"a"})[0]["failure_code"] == "internal_error"


def test_one_service_to_a_data_root(start, renderer):
    with pytest.raises(InputError, match="another service"):
        Service(start().root, Settings(), Host(), renderer)


def test_snapshots_come_back_with_their_folder(start, turn):
    service = start(chat_snapshot_gc=True)
    (ref,) = turn(service, {"a.png": b"a"})
    states = []
    for source, destination in (("snapshots", "unmounted"), ("unmounted", "snapshots")):
        (service.root / source).rename(service.root / destination)
        service.maintenance.tick()
        states.append(service.ledger.refs(ref["message_id"])[0]["capture_state"])
    assert states == ["failed", "ready"]


def test_an_old_intent_for_a_video_is_retired(start):
    service = start()
    workspace, run = service.latest.workspace("p"), service.runs.begin(service.chats.create_conversation("p"))
    workspace.write("a.mp4", b"video")
    source = Source(run, "a.mp4", "id", workspace.fingerprint("a.mp4"))
    snapshot_id = service.ledger.add_pending(source, "content", "video/mp4")
    service = start()
    assert service.ledger.find("p", snapshot_id)["failure_code"] == "not_captured"
    assert service.blobs.digests() == []


def test_running_totals_match_the_rows(start, turn):
    service, choose = start(chat_snapshot_gc=True, project_limit=40), random.Random(0)
    messages = []
    for _ in range(60):
        messages.append(turn(service, {"a.png": b"x" * choose.randint(1, 12)})[0]["message_id"])
        if choose.random() < 0.7:
            service.chats.delete_message(messages.pop(choose.randrange(len(messages))))
        held = service.db.all(
            "SELECT DISTINCT digest, byte_size FROM chat_artifact_snapshots WHERE digest NOT NULL"
        )
        on_disk = sum(service.blobs.path(digest).stat().st_size for digest in service.blobs.digests())
        assert service.capture.quota.used("p") == sum(size for _, size in held) <= 40
        assert service.capture.quota.used("") == on_disk


def test_a_project_deleted_during_a_capture_fails_no_turn(start):
    class Deleting(Host):
        def reach(self, point):
            if point == "intent":
                service.chats.delete_project("p")

    service = start(Deleting())
    run = service.runs.begin(service.chats.create_conversation("p"))
    service.latest.workspace("p").write("a.png", b"a")
    service.runs.finish(run, ["a.png"])
    assert (service.blobs.digests(), service.ledger.in_flight) == ([], set())


def test_what_is_no_file_gets_no_ref(start):
    service = start()
    root = service.latest.workspace("p").root
    os.mkfifo(root / "pipe.png")
    (root / "folder.png").mkdir()
    run = service.runs.begin(service.chats.create_conversation("p"))
    service.runs.finish(
        run, ["pipe.png", "folder.png", "gone.png", "../p/folder.png", "", "a\0.png", "x" * 5000]
    )
    assert service.ledger.refs(run.message_id) == []


def test_a_playlist_named_as_a_video_reads_no_other_file(tmp_path, start, turn):
    (tmp_path / "outside.mp4").write_bytes(file_in("red", "a.mp4"))
    playlist = f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{tmp_path}/outside.mp4\n#EXT-X-ENDLIST\n"
    (ref,) = turn(start(frame_timeout_ms=60_000), {"a.mp4": playlist.encode()})
    assert ref["failure_code"] == "source_unreadable"


def test_a_file_removed_by_a_shell_becomes_a_tombstone(served, turn):
    service, http = served
    (ref,) = turn(service, {"a.png": b"a"})
    (service.latest.workspace("p").root / "a.png").unlink()
    artifact = http.get(f"/api/projects/p/workspace-artifacts/{ref['workspace_artifact_id']}").json()[
        "artifact"
    ]
    assert (artifact["deleted"], artifact["currentPath"]) == (True, None)


@pytest.mark.parametrize(
    ("wanted", "status", "content"),
    [("bytes=2-4", 206, b"234"), ("bytes=7-", 206, b"789"), ("bytes=99-", 200, b"0123456789")],
)
def test_a_live_file_is_served_by_range(served, wanted, status, content):
    service, http = served
    service.latest.workspace("p").write("a.mp4", b"0123456789")
    response = http.get("/api/projects/p/raw/a.mp4", headers={"range": wanted})
    assert (response.status_code, response.content) == (status, content)


def test_a_preview_ticket_reads_live_files_only_and_ends_with_the_membership(served):
    service, http = served
    service.chats.create_project("other")
    for project in ("p", "other"):
        service.latest.workspace(project).write("a.txt", b"live")
    ticket = service.authority.preview_ticket("p")
    http.headers["authorization"] = f"Bearer {ticket}"
    assert http.get(f"/preview/p/{ticket}/a.txt").content == b"live"
    assert http.get(f"/preview/other/{ticket}/a.txt").status_code == 404
    assert http.get("/api/projects/p/chat-artifacts").status_code == 404
    service.chats.remove_members("p")
    assert http.get(f"/preview/p/{ticket}/a.txt").status_code == 404


@pytest.mark.parametrize(
    "path", ["/", "/api/projects/p/raw/%00", "/api/projects/p/raw/%ff", "/sign-in/p/c?token=é"]
)
def test_an_odd_request_gets_an_error_body(served, path):
    response = served[1].get(path)
    assert (response.status_code, set(response.json()["error"])) == (404, {"code", "message"})
