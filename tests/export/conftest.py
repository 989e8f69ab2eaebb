import base64
import io
from pathlib import Path

import pytest
import yaml
from PIL import Image

from chatgate.reference.export.operations import OPERATIONS


@pytest.fixture
def showcase():
    return yaml.safe_load((Path(__file__).parent / "showcase.yaml").read_text("utf-8"))


@pytest.fixture(scope="session")
def export():
    def run(*blocks, **metadata):
        return OPERATIONS["export"]({"blocks": list(blocks), "metadata": metadata})

    return run


@pytest.fixture(scope="session")
def picture():
    def make(image_format="PNG", size=0, frames=1, **options):
        first, *others = (Image.new("RGB", (4, 4), (60 * frame, 0, 0)) for frame in range(frames))
        saved = io.BytesIO()
        first.save(saved, image_format, save_all=frames > 1, append_images=others, **options)
        data = base64.b64encode(saved.getvalue().ljust(size, b"\0")).decode()
        return {"data": data, "mimeType": f"image/{image_format.lower()}"}

    return make
