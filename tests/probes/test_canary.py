import base64
import html
import json
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chatgate.probes.canary import Scanner
from chatgate.probes.exported import Export

CANARIES = {
    "plain": "kvz81mqp3xw7",
    "path": "C:\\Users\\nick\\a b&c",
    "wide": "密码是🎉pear",
    "near": "kvz81mqp3xw8",
}
SCANNER = Scanner(CANARIES)


def text(change):
    return lambda data: change(data.decode()).encode()


def each(form):
    return text(lambda value: "".join(form.format(ord(character)) for character in value))


ESCAPES = {
    "json": text(json.dumps),
    "json of every letter": text(lambda s: "".join(f"\\u{u.hex()}" for u in units(s))),
    "html": text(html.escape),
    "decimal references": each("&#{};"),
    "padded references": each("&#x000{:X};"),
    "percent": text(lambda value: quote(value, safe="")),
    "percent of every byte": lambda data: b"".join(b"%%%02x" % byte for byte in data),
}
BINARY = {
    "base64": base64.b64encode,
    "url-safe base64": base64.urlsafe_b64encode,
    "wrapped base64": base64.encodebytes,
}
WIDE = {name: lambda data, name=name: data.decode().encode(name) for name in ("utf-16-le", "utf-16-be")}


def units(value):
    data = value.encode("utf-16-be")
    return [data[at : at + 2] for at in range(0, len(data), 2)]


def sources(data):
    return {hit.source for hit in SCANNER.scan(data)}


@pytest.mark.parametrize("name", CANARIES)
@pytest.mark.parametrize("encoding", [*ESCAPES, *BINARY, *WIDE])
def test_each_encoding_at_each_alignment(name, encoding):
    encode = (ESCAPES | BINARY | WIDE)[encoding]
    for lead in range(60):
        assert sources(encode(f"{'.' * lead}{CANARIES[name]}.".encode())) == {name}


@settings(max_examples=200, deadline=None, derandomize=True)
@given(
    st.sampled_from(list(CANARIES)),
    st.text(".:- é\n", max_size=9),
    st.sampled_from(
        [bytes, base64.b64encode, *(lambda data, w=w: base64.b64encode(w(data)) for w in WIDE.values())]
    ),
    st.lists(st.sampled_from(list(ESCAPES)), max_size=2),
)
def test_layers_of_encoding_hide_nothing(name, around, inner, outer):
    data = inner(f"{around}{CANARIES[name]}{around}".encode())
    for escape in outer:
        data = ESCAPES[escape](data)
    assert sources(b"x" * 5000 + b" " + data + b" " + b"y" * 5000) == {name}


def test_escapes_inside_a_data_uri():
    svg = b"<svg><desc>" + ESCAPES["decimal references"](b"kvz81mqp3xw7") + b"</desc></svg>"
    (hit,) = SCANNER.scan(b'<img src="data:image/svg+xml;base64,' + base64.b64encode(svg) + b'">')
    assert (hit.source, hit.encoding) == ("plain", "HTML escapes in a data: URI")


@pytest.mark.parametrize(
    "form", ["KVZ81MQP3XW7", b"kvz81mqp3xw7".hex(), "kvz81\\x6dqp3xw7", "kvz&#56&#49mqp3xw7"]
)
def test_other_spellings(form):
    assert sources(form.encode()) == {"plain"}


@pytest.mark.parametrize(
    "noise", [b"&#" + b"1" * 9000, b"\\ud83d\\u{110000}%zz\xff;base64,=", b"kvz81mqp3xw", b""]
)
def test_broken_escapes_and_near_misses_find_nothing(noise):
    assert sources(noise) == set()


def test_a_short_canary_is_refused():
    with pytest.raises(ValueError, match="shorter"):
        Scanner({"it": "abc"})


def test_a_leak_is_placed_without_being_repeated(document):
    export = Export(
        document({"text": "fine"}, {"text": CANARIES["plain"]}),
        b"<p>\n<!-- "
        + base64.b64encode(CANARIES["path"].encode())
        + b" --><span>kvz81</span><span>mqp3xw8</span>",
        {"notes.bin": CANARIES["wide"].encode("utf-16")},
    )
    assert list(map(str, export.leaks(SCANNER))) == [
        "blocks[1].text: holds plain",
        "the page, line 2: holds path (base64)",
        "side file 1, line 1: holds wide (UTF-16)",
        "the page's text: holds near",
    ]
