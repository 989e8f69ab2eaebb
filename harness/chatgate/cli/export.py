"""`chatgate export`."""

from collections import Counter
from pathlib import Path

import click

from chatgate.contract import jsonio
from chatgate.contract.errors import InputError
from chatgate.contract.jsonio import Json
from chatgate.reference import transcript
from chatgate.reference.export import builder, metadata, page, parts
from chatgate.reference.export.notes import MEANINGS, describe
from chatgate.reference.export.references import RefusedError
from chatgate.wire.recording import read_recording


@click.command("export")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("-o", "--out", required=True, type=click.Path(path_type=Path), help="A .html or .json file.")
@click.option("--title", help="The heading of the page.")
def command(file: Path, out: Path, title: str | None) -> None:
    """Write a chat as a page (.html) or a document (.json) that is safe to share.

    FILE holds daemon events, ACP updates or chat records. A chat that is too large for one file continues
    in OUT.part-2.html and so on. The names of the files go to stdout.
    """
    suffix = out.suffix.lower()
    if suffix not in (".html", ".htm", ".json"):
        raise InputError("cannot tell what to write", hint="end the name in .html or .json", path=out)
    recording = read_recording(file)
    model = transcript.project(recording)
    if not model["blocks"]:
        raise InputError("the recording holds nothing that a reader would see", path=file)
    try:
        drafts = builder.build_documents(model, metadata.of_recording(recording) | {"title": title})
        paths = parts.paths(out, len(drafts))
        names = [path.name for path in paths]
        published = [page.publish(draft, names, part) for part, draft in enumerate(drafts)]
    except RefusedError as refusal:
        raise InputError(f"cannot export it: {refusal}", path=file) from refusal
    contents = [
        jsonio.dumps(document) if suffix == ".json" else html.encode() for document, html in published
    ]
    parts.write_all(dict(zip(paths, contents, strict=True)), source=file)
    for path in paths:
        click.echo(click.format_filename(path))
    _tell([document for document, _ in published])
    if recording.damaged_lines:
        click.echo(f"The first line that could not be read is {file}:{recording.damaged_lines[0]}.", err=True)
    for stale in parts.leftovers(out, paths):
        click.echo(
            f"{click.format_filename(stale)} is left from an earlier export, and is no part of this one.",
            err=True,
        )


def _tell(documents: list[Json]) -> None:
    counts: Counter[str] = Counter()
    for document in documents:
        for found in document["diagnostics"]:
            # Every part repeats what is true of the whole chat.
            is_of_this_part = found["code"] in MEANINGS and found["code"] != "chat_in_parts"
            counts[found["code"]] = found["count"] + counts[found["code"]] * is_of_this_part
    blocks = sum(len(document["blocks"]) for document in documents)
    complete = all(document["metadata"]["complete"] for document in documents)
    click.echo(
        f"Exported {blocks:,} block{'s' * (blocks != 1)}{'' if complete else ', marked incomplete'}.",
        err=True,
    )
    for code, count in counts.items():
        click.echo(f"  {describe(code, count)}", err=True)
