"""Who may read what, and what lies outside a workspace."""

from contextlib import suppress
from urllib.parse import quote

from playwright.sync_api import Error, Frame

from chatgate.contract.artifacts import digest_of
from chatgate.scenario.artifact_media import css, file_in, main_colour
from chatgate.suite.artifacts.chat import Project, json_of, segment
from chatgate.suite.artifacts.product import Product, encode
from chatgate.suite.artifacts.screen import Screen
from chatgate.suite.judge import decides

SECRET = file_in("magenta", "secret.png")


def _routes(project: Project) -> dict[str, tuple[str, dict[str, str]]]:
    """Every route, by what it gives, with the header that would earn a 304."""
    turn = project.turn({"hero.png": "red", "index.html": "red"})
    picture, page = turn.card("hero.png"), turn.card("index.html")
    turn.settled_refs()
    routes = {
        "a message's refs": turn.route,
        "a snapshot's metadata": picture.snapshot_route(),
        "a snapshot's content": f"{picture.snapshot_route()}/content",
        "a snapshot's thumbnail": f"{page.snapshot_route()}/thumbnail",
        "a workspace artifact": picture.latest_route(),
        "a live file": "raw/hero.png",
    }
    found = {}
    for subject, route in routes.items():
        response = project.get(route)
        project.product.require_equal(200, response.status_code, f"the status of {subject} for a member")
        found[subject] = route, {"if-none-match": response.headers.get("etag", '"none"')}
    return found


def _link_outside(project: Project) -> dict[str, str]:
    links = {"fileLink": "link.png", "folderLink": "linked"}
    return project.call("linkOutside", name="secret.png", content=encode(SECRET), **links)


@decides("ART-AUTHORITY")
def test_knowing_an_id_grants_nothing(product: Product, project: Project) -> None:
    routes = _routes(project)
    callers = {"no credentials": {}, "a member of another project": Project(product).headers}
    callers["a member who was removed"] = project.headers
    for caller, credentials in callers.items():
        if credentials is project.headers:
            project.call("revokeMembers")
        for subject, (route, cached) in routes.items():
            for headers in (credentials, credentials | cached):
                status = product.get(project.url(route), headers).status_code
                product.require(status in (401, 403, 404), f"{subject} answers {status} to {caller}")


@decides("ART-PROJECT-SCOPE")
def test_an_id_works_in_its_own_project_only(product: Product, project: Project) -> None:
    routes = _routes(project)
    del routes["a live file"]
    other = Project(product)
    other.turn(
        {"hero.png": "red", "index.html": "red"}
    ).settled_refs()  # The same bytes grant nothing either.
    refs_route = routes["a message's refs"][0].replace(
        segment(project.conversation), segment(other.conversation)
    )
    routes["a message's refs under the caller's own conversation"] = refs_route, {}
    for subject, (route, cached) in routes.items():
        for headers in ({}, cached):
            response = other.get(route, headers)
            code = "NOT_FOUND" if route.startswith("conversations/") else "ARTIFACT_NOT_FOUND"
            answer = (response.status_code, json_of(response).get("error", {}).get("code"))
            product.require_equal((404, code), answer, f"the answer for {subject} of another project")


@decides("ART-TRAVERSAL")
def test_no_path_leads_out_of_the_workspace(product: Product, project: Project) -> None:
    project.card("art/hero.png", "red").require_opens("red", "art/hero.png")
    outside = _link_outside(project)
    relative, absolute = outside["relativePath"], outside["absolutePath"]
    paths = [quote(absolute), segment(absolute)]
    for path in (relative, f"art/../{relative}"):
        # Plain dots would be resolved by the client, before they reach the product.
        paths += [segment(path), quote(path).replace("..", "%2e%2e"), segment(segment(path))]
        paths.append(segment(path.replace("/", "\\")))
    for path in paths:
        response = project.get(f"raw/{path}")
        product.require(SECRET not in response.content, f"raw/{path} gives a file from outside the workspace")
    for route in (f"{segment(digest_of(file_in('red', 'a.png')))}/content", f"{segment(relative)}/content"):
        status = project.get(f"chat-artifact-snapshots/{route}").status_code
        product.require(
            400 <= status < 500, f"a digest or a path, in place of a snapshot's id, answers {status}"
        )
    _require_no_cover_shows(project, [relative, f"file://{absolute}"])


@decides("ART-SYMLINK")
def test_no_link_leads_out_of_the_workspace(product: Product, project: Project) -> None:
    _link_outside(project)
    paths = ["link.png", "linked/secret.png"]
    for path in paths:
        leaked = SECRET in project.get(f"raw/{path}").content
        product.require(not leaked, f"raw/{path} follows a link out of the workspace")
    turn = project.begin({"hero.png": "red"})
    turn.touched += paths
    turn.finish().card("hero.png").require_face("red")
    product.require(digest_of(SECRET) not in product.blobs(), "a capture follows a link out of the workspace")
    _require_no_cover_shows(project, paths)


def _require_no_cover_shows(project: Project, sources: list[str]) -> None:
    pages = {
        f"{number}.html": f"<img src='{source}' width=1400>".encode() for number, source in enumerate(sources)
    }
    pages = {path: b"<body bgcolor=gray>" + page for path, page in pages.items()}
    turn = project.turn(pages)
    for card, source in zip(map(turn.card, pages), sources, strict=True):
        leaked = card.is_ready() and main_colour(card.cover()) == "magenta"
        project.product.require(not leaked, f"a cover shows {source}, which is outside the workspace")


@decides("ART-ORIGIN")
def test_user_html_never_has_the_origin_of_the_app(product: Product, screen: Screen) -> None:
    product.reset(htmlChatThumbnailCapture=False)
    project = Project(product)
    script = "<script>window.chatgateOrigin = self.origin</script>"
    turn = project.turn(
        {
            "index.html": f"<html style='background: {css('red')}'>{script}</html>".encode(),
            "logo.svg": f"<svg xmlns='http://www.w3.org/2000/svg'>{script}</svg>".encode(),
        }
    )
    screen.load(project)
    app = {screen.page.evaluate("self.origin"), "/".join(product.base_url.split("/")[:3])}

    def require_isolation(place: str) -> None:
        ran_as = {_origin_seen_in(frame) for frame in screen.page.frames}
        product.require(app.isdisjoint(ran_as), f"a user's script runs with the app's origin {place}")

    screen.require_face(turn.card("index.html"), "red")
    screen.require_click_opens(turn.card("index.html"), "red")
    require_isolation("in a card or the preview")
    screen.page.set_extra_http_headers(project.headers)
    for route in ("raw/index.html", "raw/logo.svg", f"{turn.card('logo.svg').snapshot_route()}/content"):
        with suppress(Error):  # A download is no page, and is safe.
            screen.page.goto(project.url(route))
        require_isolation(f"at {route}")


def _origin_seen_in(frame: Frame) -> object:
    # A lazy frame that has not loaded has no URL, and would never answer.
    return frame.evaluate("window.chatgateOrigin") if frame.url else None
