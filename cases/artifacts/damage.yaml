one-byte-flips:
  title: One byte of a blob flips. It is refused, not served under the old ETag
  requirement: ART-VERIFIED-READ
  steps:
    - turn: {name: first, writes: {hero.png: red, index.html: red}}
    - damage: {card: first/hero.png, how: flip}
    - expect: {card: first/hero.png, refused: true}
    - damage: {card: first/index.html, how: flip}
    - expect: {card: first/index.html, refused: true}

blob-short-or-gone:
  title: A short or missing blob is refused, and the live file does not stand in
  requirement: ART-VERIFIED-READ
  steps:
    - turn: {name: first, writes: {a.png: red, b.png: green}}
    - write: {a.png: blue, b.png: blue}
    - damage: {card: first/a.png, how: truncate}
    - expect: {card: first/a.png, refused: true}
    - damage: {card: first/b.png, how: remove}
    - expect: {card: first/b.png, refused: true}

short-file-under-a-digest:
  title: The same bytes are captured again over a damaged blob. It is repaired, never served short
  requirement: ART-REPAIR
  steps:
    - turn: {name: first, writes: {a.png: red, b.png: green, c.png: blue}}
    - damage: {card: first/a.png, how: truncate}
    - damage: {card: first/b.png, how: flip}
    - damage: {card: first/c.png, how: remove}
    - turn: {name: second, writes: {a.png: red, b.png: green, c.png: blue}}
    - expect: {card: second/a.png, face: red}
    - expect: {card: second/b.png, face: green}
    - expect: {card: second/c.png, face: blue}

damage-is-recorded:
  title: A pass fails every snapshot of a damaged blob, and no other
  requirement: ART-DAMAGE-RECORDED
  steps:
    - turn: {name: first, writes: {a.png: red, b.png: green, c.png: blue, d.png: yellow}}
    - turn: {name: second, writes: {a.png: red}}
    - write: {a.png: cyan, b.png: cyan, c.png: cyan}
    - damage: {card: first/a.png, how: remove}
    - damage: {card: first/b.png, how: truncate}
    - damage: {card: first/c.png, how: flip}
    - maintain
    - expect: {card: first/a.png, failure: [blob_missing]}
    - expect: {card: second/a.png, failure: [blob_missing]}
    - expect: {card: first/b.png, failure: [blob_missing, digest_mismatch]}
    - expect: {card: first/c.png, failure: [blob_missing, digest_mismatch]}
    - expect: {card: first/d.png, face: yellow}
