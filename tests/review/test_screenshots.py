"""A failed browser check has a picture, unless that could show what must not leave."""

from pathlib import Path

from chatgate.gate.stored import load_report
from chatgate.suite.export.lab import Lab
from chatgate.suite.export.samples.plant import Sample
from chatgate.suite.screenshots import screenshot_of

PNG = b"\x89PNG"
TOKEN = "ghp_" + "a1B2" * 9


def test_a_failed_check_of_a_page_has_its_picture(shell):
    shell("chatgate run --target fault:retry-button-stays --gate export --only EXP-READ-ONLY", status=1)
    failures = load_report(Path("reports")).failures()["EXP-READ-ONLY"]
    assert all(failure.screenshot.startswith(PNG) for failure in failures)
    assert "data:image/png" in Path("reports/gate-report.html").read_text("utf-8")


class Echo:
    """A target whose page is its request."""

    handshake = {}  # noqa: RUF012

    def call(self, operation, *, page, html):
        return {"document": {}, "html": page}


def test_a_page_with_a_secret_or_a_canary_has_none(chromium):
    def exported(page):
        lab = Lab(Echo(), 0)
        lab.chromium = lambda: chromium
        outcome = lab.export(Sample("page", lambda plant: {"page": page.format(plant.canary("here"))}))
        lab.looked_at = [(outcome, False)]
        return lab.screenshot()

    assert exported("<p>Harmless").startswith(PNG)
    assert exported("<p>{}") == exported(f"<p>{TOKEN}") == b""
    with chromium.new_page() as page:
        for content in ("<b>can</b>ary-7", f"<input value={TOKEN}>", "<iframe srcdoc='canary-7'></iframe>"):
            page.set_content(content)
            assert screenshot_of(page) == b""
