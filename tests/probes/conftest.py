import pytest

from chatgate.contract.chromium import HOW_TO_GET_A_BROWSER, find_chromium, launch


@pytest.fixture(scope="module")
def chromium(playwright):
    executable = find_chromium()
    assert executable, HOW_TO_GET_A_BROWSER
    with launch(playwright, executable) as browser:
        yield browser


@pytest.fixture
def document():
    """Makes a valid document around some blocks, which need no id or times."""

    def make(*blocks, **metadata):
        times = {"clientReceivedAt": 0, "createdAt": 0, "updatedAt": 0}
        return {
            "schemaVersion": 1,
            "rendererVersion": "1.2.3",
            "blocks": [{"id": f"b{n}", "kind": "user", **times, **block} for n, block in enumerate(blocks)],
            "diagnostics": [],
            "metadata": {"exportedAt": "2030-01-01T00:00:00Z", "complete": True, "truncated": False}
            | metadata,
        }

    return make
