"""The text of a page's PDF."""

import io
from collections.abc import Iterable
from typing import NamedTuple

from playwright.sync_api import Page
from pypdf import PageObject, PdfReader

_WHOLE = 40
_STRIDE = 64
_MAX_PAGES = 100_000
_EDGE = 4


class Printout(NamedTuple):
    text: str
    """Without white space, since a PDF keeps no difference between a gap and a wrapped line."""
    whole: bool
    """False for a long printout, of which `text` holds the first and last pages."""


def print_out(page: Page) -> Printout:
    # Otherwise each PDF shapes all text twice: for the paper, and again for the screen.
    page.emulate_media(media="print")
    printout = _read(page)
    page.emulate_media(media="null")
    return printout


def _read(page: Page) -> Printout:
    # Laying out a thousand pages takes a second and painting them many, so a sample finds the end first.
    samples = range(_WHOLE + 1, _MAX_PAGES, _STRIDE)
    pages = _pdf(page, ",".join([f"1-{_WHOLE}", *map(str, samples)])).pages
    if len(pages) <= _WHOLE:
        return Printout(_text(pages), whole=True)
    last_sample = samples[len(pages) - _WHOLE - 1]
    end = _pdf(page, f"{last_sample - _EDGE}-").pages
    return Printout(_text([*pages[:_EDGE], *end[-_EDGE:]]), whole=False)


def _text(pages: Iterable[PageObject]) -> str:
    return "".join("".join(each.extract_text().split()) for each in pages)


def _pdf(page: Page, ranges: str) -> PdfReader:
    return PdfReader(io.BytesIO(page.pdf(format="A4", page_ranges=ranges)))
