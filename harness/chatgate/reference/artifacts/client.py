"""A client of the HTTP API, and the note by which it finds a local service."""

import os
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import httpx2

from chatgate.contract import jsonio
from chatgate.contract.artifacts import digest_of
from chatgate.contract.errors import InputError
from chatgate.contract.jsonio import Json

_START_ONE = "start one with `chatgate artifacts serve`, or give --url and --token"


def address_file(root: Path) -> Path:
    return root / "service.json"


def publish_address(root: Path, url: str, token: str) -> None:
    path = address_file(root)
    path.unlink(missing_ok=True)
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(jsonio.dumps({"url": url, "token": token}))


def read_address(root: Path) -> tuple[str, str]:
    try:
        address = jsonio.loads(address_file(root).read_bytes())
        return address["url"], address["token"]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise InputError("no service is running on this data root", hint=_START_ONE, path=root) from error


@dataclass
class Client:
    url: str
    token: str
    project_id: str

    def list(self, conversation_id: str | None, message_id: str | None) -> Json:
        if conversation_id and message_id:
            return self._json("conversations", conversation_id, "messages", message_id, "artifacts")
        return self._json(
            "chat-artifacts", query={"conversationId": conversation_id} if conversation_id else None
        )

    def inspect(self, snapshot_id: str) -> Json:
        return self._json("chat-artifact-snapshots", snapshot_id)

    def download(self, snapshot_id: str) -> bytes:
        """The original if one is kept, else the cover."""
        snapshot = self.inspect(snapshot_id)["snapshot"]
        if snapshot["state"] != "ready":
            raise InputError(
                f"the snapshot has no bytes: it is {snapshot.get('failureCode', snapshot['state'])}"
            )
        role = "content" if "contentDigest" in snapshot else "thumbnail"
        content = self._get("chat-artifact-snapshots", snapshot_id, role).content
        if digest_of(content) != snapshot.get(f"{role}Digest"):
            raise InputError("the bytes that arrived do not match the snapshot's digest")
        return content

    def _json(self, *names: str, query: Json | None = None) -> Json:
        return self._body(self._get(*names, query=query))

    def _get(self, *names: str, query: Json | None = None) -> httpx2.Response:
        path = "/".join(quote(name, safe="") for name in (self.project_id, *names))
        try:
            response = httpx2.get(
                f"{self.url.rstrip('/')}/api/projects/{path}",
                params=query,
                headers={"authorization": f"Bearer {quote(self.token.strip(), safe='+/=')}"}
                if self.token
                else {},
                timeout=60,
                trust_env=False,  # A proxy must not see the token.
            )
        except (httpx2.HTTPError, httpx2.InvalidURL) as error:
            raise InputError(f"no service answers at {self.url}", hint=_START_ONE) from error
        if response.status_code != 200:
            refusal = self._body(response).get("error")
            reason = (
                f"{refusal.get('message')} ({refusal.get('code')})"
                if isinstance(refusal, dict)
                else "refused"
            )
            raise InputError(f"the service answered {response.status_code}: {reason}")
        return response

    def _body(self, response: httpx2.Response) -> Json:
        try:
            return dict(jsonio.loads_mended(response.content))
        except (ValueError, TypeError) as error:
            raise InputError(f"what answers at {self.url} is no artifact service", hint=_START_ONE) from error
