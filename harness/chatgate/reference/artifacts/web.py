"""The table of routes, each behind the project's authority."""

from collections.abc import Callable

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from chatgate.reference.artifacts import pages
from chatgate.reference.artifacts.api import NO_STORE, Api, json_response
from chatgate.reference.artifacts.errors import ApiError
from chatgate.reference.artifacts.service import Service

_API = "/api/projects/{project_id}"


class Web:
    def __init__(self, service: Service) -> None:
        self.service = service

    def app(self) -> Starlette:
        guarded: dict[str, Callable[..., Response]] = {
            _API + "/conversations/{conversation_id}/messages/{message_id}/artifacts": Api.message_artifacts,
            _API + "/chat-artifacts": Api.project_artifacts,
            _API + "/chat-artifact-snapshots/{snapshot_id}": Api.snapshot,
            _API + "/chat-artifact-snapshots/{snapshot_id}/{role}": Api.snapshot_bytes,
            _API + "/workspace-artifacts/{artifact_id}": Api.workspace_artifact,
            _API + "/raw/{path:path}": Api.raw,
            _API + "/conversations/{conversation_id}": pages.conversation,
            "/projects/{project_id}/conversations/{conversation_id}": pages.page,
            "/preview/{project_id}/{ticket}/{path:path}": pages.preview,
        }
        routes = [
            *(Route(path, self._guard(handler)) for path, handler in guarded.items()),
            Route("/sign-in/{project_id}/{conversation_id}", self.sign_in),
            Route("/page.js", lambda _: pages.asset("page.js")),
            Route("/page.css", lambda _: pages.asset("page.css")),
        ]
        return Starlette(routes=routes, exception_handlers={ApiError: _refuse, HTTPException: _refuse})

    def sign_in(self, request: Request) -> Response:
        """Move the link's token into a cookie, and out of the address bar."""
        project_id, token = request.path_params["project_id"], request.query_params.get("token", "")
        if not self.service.authority.allows(project_id, token):
            raise _no_project()
        response = RedirectResponse(pages.page_path(**request.path_params), 303, NO_STORE)
        # A cookie goes to every port of a host, so it is kept to this project's paths.
        for path in (f"/projects/{project_id}/", f"/api/projects/{project_id}/"):
            response.set_cookie("chatgate", token, path=path, httponly=True, samesite="lax")
        return response

    def admits(self, request: Request, project_id: str) -> bool:
        if "ticket" in request.path_params:
            return self.service.authority.honours(project_id, request.path_params["ticket"])
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            token = request.cookies.get("chatgate", "")
        return self.service.authority.allows(project_id, token)

    def _guard(self, handler: Callable[..., Response]) -> Callable[[Request], Response]:
        def endpoint(request: Request) -> Response:
            names = {name: value for name, value in request.path_params.items() if name != "ticket"}
            project_id = names.pop("project_id")
            if not self.admits(request, project_id):
                raise _no_project()
            return handler(Api(self.service, request, project_id), **names)

        return endpoint


def _no_project() -> ApiError:
    """One answer for both, so that a stranger cannot learn which projects exist."""
    return ApiError(404, "PROJECT_NOT_FOUND", "no such project, or no right to read it")


async def _refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        error = ApiError(error.status_code, "NOT_FOUND", "no such route")
    assert isinstance(error, ApiError)
    return json_response(error.body, error.status)
