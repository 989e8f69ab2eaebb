"""The running Qwen Code: its settings, its store and its HTML export."""

import base64
import hashlib
import re
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from chatgate.contract import jsonio
from chatgate.contract.errors import BlockedError
from chatgate.contract.files import write_whole
from chatgate.contract.jsonio import Json
from chatgate.probes.markup import Markup
from chatgate.targets.live.lines import as_lines
from chatgate.targets.live.product import Product
from chatgate.targets.live.sandbox import Sandbox
from chatgate.targets.qwen_code.release import CLI, Release

# Without these it reports usage, looks for updates, and asks the model for things of its own.
_SETTINGS = {
    "privacy": {"usageStatisticsEnabled": False},
    "telemetry": {"enabled": False},
    "general": {"enableAutoUpdate": False},
    "ui": {"enableFollowupSuggestions": False},
    "memory": {"enableManagedAutoMemory": False, "enableManagedAutoDream": False, "enableAutoSkill": False},
    "tools": {"todoWrite": {"enabled": True}},
    "security": {"auth": {"selectedType": "openai"}},
}
_ENVIRONMENT = {"QWEN_USAGE_STATISTICS_ENABLED": "false", "QWEN_CODE_DISABLE_PRECONNECT": "1"}
_RENDERER = ("export-transcript-document.js", "export-transcript-document.css")
_SESSION_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_DOCUMENT_START = re.compile(r'id="transcript-document"[^>]*>')


class QwenCode(Product):
    def __init__(self, release: Release, timeout: float) -> None:
        super().__init__([*release.command, "--acp"], timeout, daemon=[*release.command, "serve"])
        self._release = release

    def prepare(self, sandbox: Sandbox) -> None:
        write_whole(sandbox.home / ".qwen" / "settings.json", jsonio.pretty(_SETTINGS))
        sandbox.environment |= _ENVIRONMENT

    def records_file(self, session: str) -> Path:
        project = re.sub("[^a-zA-Z0-9]", "-", str(self.sandbox.workspace))
        return self.sandbox.home / ".qwen" / "projects" / project / "chats" / f"{session}.jsonl"

    def assets(self) -> list[Json]:
        """The renderer that its pages load from a CDN, where the package holds it."""
        assets = []
        for path in filter(Path.is_file, (self._release.folder / name for name in _RENDERER)):
            digest = base64.b64encode(hashlib.sha384(path.read_bytes()).digest()).decode()
            url = f"https://unpkg.com/{CLI}@{self._release.version}/{path.name}"
            assets.append({"url": url, "integrity": f"sha384-{digest}", "path": str(path)})
        return assets

    @contextmanager
    def stored(self, messages: list[Json]) -> Iterator[str]:
        """Puts records into its store, and gives the route of their export."""
        session, records = _as_session(messages)
        path = self.records_file(session)
        write_whole(path, as_lines(records).encode())
        # With this file it takes a session as the workspace's own, whatever cwd the records name.
        owner = {"schema_version": 1, "session_id": session, "work_dir": str(self.sandbox.workspace)}
        ended = {"pid": 0, "hostname": "", "started_at": 0, "qwen_version": None}
        write_whole(path.with_suffix(".runtime.json"), jsonio.dumps(owner | ended))
        yield f"/session/{session}/export?format=html"
        path.unlink()

    def export(self, params: Json) -> Json:
        if params.get("source") != "records":
            raise BlockedError("Qwen Code exports only stored records")
        with self.stored(params["messages"]) as route, self.running():
            response = self.daemon.send("GET", route)
        if not response.is_success:
            return {"refused": f"{response.status_code} {response.text}"}
        page = Markup(response.content)
        # A page with no export document has its own JSON in that place.
        document = page.document or next((one for one in page.data if isinstance(one, dict)), {})
        return {"document": document} | ({"html": response.text} if params.get("html", True) else {})

    def page(self, params: Json) -> Json:
        """One of its own pages, with another document in it."""
        if not (start := _DOCUMENT_START.search(self._any_page)):
            raise BlockedError("its pages carry no export document")
        end = self._any_page.index("</script", start.end())
        document = jsonio.dumps(params["document"]).decode().replace("<", "\\u003c")
        return {"html": self._any_page[: start.end()] + document + self._any_page[end:]}

    @cached_property
    def _any_page(self) -> str:
        prompt = {"type": "user", "message": {"role": "user", "parts": [{"text": "Hello"}]}}
        head = {"uuid": "1", "parentUuid": None, "timestamp": "2030-01-01T00:00:00.000Z", "cwd": "/srv/demo"}
        return str(self.export({"source": "records", "messages": [head | prompt]}).get("html", ""))


def _as_session(records: list[Json]) -> tuple[str, list[Json]]:
    """Qwen Code reads only sessions whose id is a UUID. Any other is replaced, and so cannot leak."""
    session = str(records[0].get("sessionId")) if records else ""
    if _SESSION_ID.fullmatch(session):
        return session, records
    session = str(uuid.uuid5(uuid.NAMESPACE_URL, session))
    return session, [record | {"sessionId": session} for record in records]
