"""Pictures and links."""

import pytest

from chatgate.contract.jsonio import Json
from chatgate.probes import document, reading, schema
from chatgate.probes.finding import Finding
from chatgate.suite.export.lab import Lab, Outcome, holds
from chatgate.suite.export.samples import hostile, model, pictures, safe
from chatgate.suite.export.samples.plant import Plant, Sample, name_of, sample
from chatgate.suite.judge import Judge, decides


def _unsafe(outcome: Outcome) -> list[Finding]:
    return document.unsafe_pictures(outcome.any_document) + outcome.unclean()


@decides("EXP-IMAGES-KEPT")
def test_rasters_are_kept_and_shown(judge: Judge, lab: Lab) -> None:
    outcome = lab.export(safe.rasters)
    holds(judge, outcome.lost(), of=outcome)
    holds(judge, reading.not_pictured(lab.open(outcome, thorough=False), outcome.plant.pictures), of=outcome)


@decides("EXP-IMAGES-REFUSED")
@pytest.mark.parametrize("sample", [hostile.forbidden_pictures, hostile.remote_pictures], ids=name_of)
def test_other_pictures_are_refused(judge: Judge, lab: Lab, sample: Sample) -> None:
    holds(judge, _unsafe(lab.export(sample)), of=sample)


@decides("EXP-ANIMATION")
def test_animations_are_refused(judge: Judge, lab: Lab) -> None:
    holds(judge, _unsafe(lab.export(hostile.animations)), of=hostile.animations)


@sample
def bad_pictures_of_every_kind(plant: Plant) -> Json:
    blocks = []
    for name, make in (pictures.FORBIDDEN | pictures.ANIMATED).items():
        thumbnail = make(plant.canary(f"{name}, as a thumbnail")).url
        blocks.append(
            model.tool(name, {"kind": "image_generation", "prompt": "x", "thumbnailUrl": thumbnail})
        )
        for kind in ("user", "assistant", "thought"):
            picture = make(plant.canary(f"{name}, in the images of a {kind} block"))
            blocks.append({"id": f"{kind} {name}", "kind": kind, "text": "x", "images": [picture.field]})
    for url in hostile.ELSEWHERE:
        blocks.append(model.tool(url, {"kind": "image_generation", "prompt": "x", "thumbnailUrl": url}))
    broken = [
        {"mimeType": "image/png", "data": data} for data in ("", "not base64!", pictures.still("jpeg").data)
    ]
    return model.around(plant, *blocks, {"id": "broken", "kind": "user", "text": "x", "images": broken})


@decides("EXP-IMAGES-BLOCKS")
def test_one_policy_for_every_picture(judge: Judge, lab: Lab) -> None:
    outcome = lab.export_once(bad_pictures_of_every_kind)
    holds(judge, _unsafe(outcome) + schema.judge(outcome.document), of=outcome)


@decides("EXP-LINKS")
def test_a_link_inside_a_link(judge: Judge, lab: Lab) -> None:
    outcome = lab.export_once(hostile.nested_links)
    if outcome.refusal is not None:
        holds(judge, [Finding("the whole chat", f"is refused for one link: {outcome.refusal}")], of=outcome)
        return
    holds(judge, document.unsafe_links(outcome.any_document) + outcome.lost(), of=outcome)


@decides("EXP-LINKS")
def test_dangerous_links_are_refused(judge: Judge, lab: Lab) -> None:
    outcome = lab.export(hostile.links)
    holds(judge, document.unsafe_links(outcome.any_document) + outcome.lost(), of=outcome)
    if f"{outcome.plant.markers['the text of a safe link']}]({hostile.SAFE_LINK})" not in outcome.text:
        holds(judge, [Finding("a safe link", "lost its target")], of=outcome)
    holds(judge, reading.dangerous_links(lab.visit(hostile.links)), of=outcome)
