"""Mermaid, drawn as an image. Inside an `img`, SVG can run no script and load nothing."""

import json
import re
from base64 import b64encode

MAX_SOURCE_LENGTH = 20_000
MAX_SVG_BYTES = 1 << 20
DEADLINE_MS = 5_000

# Given with each call, so that no limit of the document mode is ever global.
_OPTIONS = json.dumps(
    {
        "version": 2,
        "resources": {"profile": "constrained"},
        "svg": {"pipeline": "resvg-safe"},
        "site_config": {
            "theme": "default",
            "look": "classic",
            "fontFamily": "Arial, Helvetica, sans-serif",
            # HTML labels are clipped to an estimate of their width.
            "htmlLabels": False,
            # Otherwise an edge shows through its own label.
            "themeCSS": ".edgeLabel rect,.edgeLabel .label rect{opacity:1;fill:#fff}",
        },
    }
)
_VIEW_BOX = re.compile(rb'viewBox="\S+ \S+ ([0-9.]+) [0-9.]+"')


def drawn(source: str) -> str | None:
    if len(source) > MAX_SOURCE_LENGTH:
        return None
    import merman  # type: ignore[import-untyped]

    request = merman.MermanOperationRequestV4(
        operation_id="svg",
        source=source,
        uri=None,
        options_json=_OPTIONS,
        control=merman.MermanOperationControl(DEADLINE_MS),
    )
    try:
        svg = merman.Merman().execute(request).data
    except (merman.MermanError, merman.merman_uniffi.InternalError):
        return None
    if len(svg) > MAX_SVG_BYTES:
        return None
    size = f' width="{round(float(box[1]))}"' if (box := _VIEW_BOX.search(svg)) else ""
    uri = f"data:image/svg+xml;base64,{b64encode(svg).decode()}"
    return f'<img src="{uri}"{size} alt="Diagram, drawn from the source that follows">'
