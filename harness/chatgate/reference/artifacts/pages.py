"""The routes behind the conversation page. They are the reference's own, and no part of the contract."""

from pathlib import Path

from starlette.responses import Response

from chatgate.reference.artifacts.api import NO_STORE, Api, json_response
from chatgate.reference.artifacts.cards import Cards
from chatgate.reference.artifacts.kinds import mime_of

_POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'"


def page_path(project_id: str, conversation_id: str) -> str:
    return f"/projects/{project_id}/conversations/{conversation_id}"


def read_asset(name: str) -> str:
    return (Path(__file__).parent / "page" / name).read_text("utf-8")


def asset(name: str) -> Response:
    headers = NO_STORE | {"content-security-policy": _POLICY, "referrer-policy": "no-referrer"}
    return Response(read_asset(name), 200, headers, mime_of(name))


def page(api: Api, conversation_id: str) -> Response:
    api.conversation(conversation_id)
    return asset("page.html")


def conversation(api: Api, conversation_id: str) -> Response:
    service, title = api.service, api.conversation(conversation_id)["title"]
    project = service.chats.find_project(api.project_id)
    assert project is not None
    cards = Cards(service, project)
    messages = [
        {"id": message["id"], "text": message["text"], "cards": cards.of_message(message["id"])}
        for message in service.chats.messages(conversation_id)
    ]
    live_files = f"/preview/{api.project_id}/{service.authority.preview_ticket(api.project_id)}/"
    return json_response({"title": title, "liveFiles": live_files, "messages": messages})


def preview(api: Api, path: str) -> Response:
    response = api.raw(path)
    response.headers["access-control-allow-origin"] = "*"  # For a sandboxed page's modules and fonts.
    return response


def sign_in_path(project_id: str, conversation_id: str, token: str) -> str:
    return f"/sign-in/{project_id}/{conversation_id}?token={token}"
