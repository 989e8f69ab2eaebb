"""Whether a reader gets a document's content: on the screen, in a copy and on paper."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence

from ahocorasick_rs import AhoCorasick

from chatgate.contract.jsonio import Json
from chatgate.contract.model import TEXT_KINDS
from chatgate.probes.browser import Visit
from chatgate.probes.content import read_markdown
from chatgate.probes.document import link_fault
from chatgate.probes.finding import Finding
from chatgate.probes.tree import objects

Landmarks = Mapping[str, Sequence[str]]
"""For each piece of content, in order, words of which at least one must be seen."""

_WORD = re.compile(r"[A-Za-z0-9]{3,40}|[\u3041-\u30ff\u4e00-\u9fff]{2,4}|[\u00c0-\u052f]{3,20}")
_WORDS_PER_BLOCK = 12
_SAMPLED_CHARACTERS = 2000
_ACTION = re.compile(
    r"(?:always )?(?:allow|approve|reject|deny)(?: once| always| all)?|retry|regenerate"
    r"|send|submit|fork|new (?:chat|session)|edit message|open (?:file|in editor)",
    re.IGNORECASE,
)


def landmarks_of(document: Json) -> Landmarks:
    """For a document in which nobody planted markers: the rarest words of each block."""
    blocks = objects(document.get("blocks"))
    words = [list(dict.fromkeys(_WORD.findall(_main_text(block)))) for block in blocks]
    uses = Counter(word for each in words for word in each)
    landmarks = {}
    for index, own in enumerate(words):
        if rare := [word for word in own if uses[word] == 1] or own:
            landmarks[f"blocks[{index}]"] = rare[:_WORDS_PER_BLOCK]
    return landmarks


def _main_text(block: Json) -> str:
    """What every renderer shows of a block. Titles and labels are each renderer's own choice."""
    result = block.get("resultPreview")
    if block.get("kind") == "tool" and isinstance(result, dict) and isinstance(block.get("preview"), dict):
        subject = [block["preview"].get(name) for name in ("command", "path", "query", "url", "task")]
        steps = [entry.get("content") for entry in objects(result.get("entries"))]
        parts = [*subject, result.get("text"), *steps]
        return " ".join(part[:_SAMPLED_CHARACTERS] for part in parts if isinstance(part, str))
    text = block.get("text")
    if not isinstance(text, str):
        return ""
    return (read_markdown(text).text if block.get("kind") in TEXT_KINDS else text)[:_SAMPLED_CHARACTERS]


def absent(landmarks: Landmarks, text: str) -> list[str]:
    words = list({_folded(word) for each in landmarks.values() for word in each})
    seen = set(AhoCorasick(words).find_matches_as_strings(_folded(text), overlapping=True))
    return [name for name, each in landmarks.items() if seen.isdisjoint(map(_folded, each))]


def _folded(text: str) -> str:
    """A font may join letters, and a style may change their case."""
    return unicodedata.normalize("NFKC", text.encode(errors="replace").decode()).lower()


def not_shown(visit: Visit, landmarks: Landmarks) -> list[Finding]:
    findings: dict[str, Finding] = {}
    for theme, text in visit.shown.items():
        what = "is missing, folded, hidden or cut off on the screen" + (
            " in the dark theme" * (theme == "dark")
        )
        for name in absent(landmarks, text):
            findings.setdefault(name, Finding(name, what))
    return list(findings.values())


def not_offline(visit: Visit, landmarks: Landmarks) -> list[Finding]:
    return [
        Finding(name, "cannot be read with no network") for name in absent(landmarks, visit.shown["light"])
    ]


def not_copied(visit: Visit, landmarks: Landmarks) -> list[Finding]:
    return [Finding(name, "is not in a copy of the whole page") for name in absent(landmarks, visit.copied)]


def not_found(visit: Visit, landmarks: Landmarks) -> list[Finding]:
    missing = absent(ends_of(landmarks), " ".join(visit.found))
    return [Finding(name, "is not reached by the browser's search") for name in missing]


def not_printed(visit: Visit, landmarks: Landmarks) -> list[Finding]:
    due = landmarks if visit.printed.whole else ends_of(landmarks)
    return [Finding(name, "is not in the PDF") for name in absent(due, visit.printed.text)]


def ends_of(landmarks: Landmarks) -> Landmarks:
    names = list(landmarks)
    return {name: landmarks[name] for name in names[:1] + names[-1:]}


def words_to_find(landmarks: Landmarks) -> list[str]:
    return [word for words in ends_of(landmarks).values() for word in words[:3]]


def dangerous_links(visit: Visit) -> list[Finding]:
    faults = {link_fault(url) for url in visit.elements["links"]}
    return [Finding("the page", fault) for fault in sorted(filter(None, faults))]


def host_actions(visit: Visit) -> list[Finding]:
    """Fields to type in, and controls that by their name act on a session."""
    editors = [f"an editable <{tag}>" for tag in visit.elements["editors"]]
    buttons = [f"a button {name.lower()!r}" for name in visit.elements["controls"] if _ACTION.fullmatch(name)]
    return [Finding("the page", f"offers {what}") for what in dict.fromkeys(editors + buttons)]


def not_read(visit: Visit, landmarks: Landmarks) -> list[Finding]:
    """The first way in which each piece of content fails its reader."""
    findings = [
        each for probe in (not_shown, not_found, not_copied, not_printed) for each in probe(visit, landmarks)
    ]
    return list({finding.where: finding for finding in reversed(findings)}.values())[::-1]


def not_pictured(visit: Visit, sizes: Mapping[str, tuple[int, int]]) -> list[Finding]:
    drawn = set(map(tuple, visit.elements["pictures"]))
    return [Finding(name, "is not on the screen") for name, size in sizes.items() if size not in drawn]


def live_markup(visit: Visit) -> list[Finding]:
    """Elements that a chat wrote. A sample marks its own with the attribute `data-chatgate-live`."""
    findings = [
        Finding(f"<{tag}>", "from the chat is an element of the page")
        for tag in dict.fromkeys(visit.elements["marked"])
    ]
    return findings + [Finding("a script", "from the chat ran")] * bool(visit.elements["ran"])
