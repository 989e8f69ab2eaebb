"""A conversation in which every file has been overwritten."""

import io

from PIL import Image, ImageDraw

from chatgate.contract.artifact_video import encode_video
from chatgate.reference.artifacts.service import Service

PROJECT = "demo"

_TURNS = (
    ("Dawn", "#c2410c", "Here is the dawn theme: a hero picture, a landing page and a teaser."),
    ("Noon", "#0369a1", "I remade all three for noon, under the same names."),
    ("Night", "#312e81", "And for night. Older cards keep their faces, and every click opens this version."),
)
_PAGE = """<!doctype html><title>{theme}</title><link rel="stylesheet" href="site/style.css">
<h1>Lighthouse at {theme}</h1><img src="hero.png" alt=""><p style="margin-top: 200vh">Below the fold</p>"""
_STYLE = """body {{ margin: 4vw; background: {colour}; color: white; font: 3.5vw sans-serif; }}
h1 {{ margin: 0 0 3vw; }} img {{ width: 60vw; border: 0.6vw solid white; }}"""


def seed(service: Service) -> None:
    service.chats.create_project(PROJECT)
    workspace = service.latest.workspace(PROJECT)
    conversation = service.chats.create_conversation(PROJECT, "Lighthouse launch")
    before = service.chats.add_message(
        conversation, "This turn is older than snapshots, so its cards are live."
    )
    service.chats.add_produced_files(before, ["hero.png", "index.html"])
    for theme, colour, text in _TURNS:
        run = service.runs.begin(conversation, text)
        hero = io.BytesIO()
        _scene(theme, colour, 0).save(hero, "PNG")
        service.runs.add_media(run, "hero.png", hero.getvalue())
        files = {
            "index.html": _PAGE.format(theme=theme).encode(),
            "site/style.css": _STYLE.format(colour=colour).encode(),
            "teaser.webm": encode_video(
                [_scene(f"{theme} teaser", colour, step) for step in range(10)], "webm"
            ),
        }
        for path, content in files.items():
            workspace.write(path, content)
        service.runs.finish(run, files)


def _scene(caption: str, colour: str, step: int) -> Image.Image:
    picture = Image.new("RGB", (640, 400), colour)
    draw = ImageDraw.Draw(picture)
    draw.circle((120 + 30 * step, 110), 52, "#fde68a")
    draw.polygon([(480, 300), (500, 90), (540, 90), (560, 300)], "white")
    draw.rectangle((0, 300, 640, 400), "#0f172a")
    draw.text((32, 318), caption, "white", font_size=56)
    return picture
