"""Pictures for the report. Pixels cannot be masked, so a page that holds a secret or a canary gets none."""

from playwright.sync_api import Page

from chatgate.gate.evidence import holds_secret

_DEADLINE_MS = 15_000
_WORDS = """() => [[
    document.body?.innerText,
    ...Array.from(document.querySelectorAll("input, textarea"), (field) => field.value),
].join("\\n")]"""


def screenshot_of(page: Page) -> bytes:
    """What is in the window, or nothing."""
    picture = page.screenshot(timeout=_DEADLINE_MS, animations="disabled")
    # Unlike `evaluate`, this has a deadline.
    words = (frame.wait_for_function(_WORDS, timeout=_DEADLINE_MS).json_value()[0] for frame in page.frames)
    return b"" if any(map(holds_secret, words)) else picture
