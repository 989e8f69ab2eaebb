click-after-overwrites:
  title: Every turn's ref leads to the one file as it is now
  requirement: ART-LATEST-OVERWRITE
  steps:
    - turn: {name: first, writes: {hero.png: red}}
    - expect: {card: first/hero.png, opens: red}
    - turn: {name: second, generates: {hero.png: green}}
    - expect: {card: first/hero.png, opens: green}
    - write: {hero.png: blue}
    - expect: {card: first/hero.png, opens: blue}
    - expect: {card: second/hero.png, opens: blue}

file-renamed:
  title: The id follows a rename, and a new file of the old name does not take it
  requirement: ART-LATEST-RENAME
  steps:
    - turn: {name: first, writes: {hero.png: red}}
    - rename: {from: hero.png, to: art/banner.png}
    - turn: {name: second, writes: {hero.png: green}}
    - write: {art/banner.png: blue}
    - expect: {card: first/hero.png, face: red, opens: blue, path: art/banner.png}
    - expect: {card: second/hero.png, face: green, opens: green}

folder-renamed:
  title: The file's folder is renamed. The face stays, and the click still opens it
  requirement: ART-LATEST-RENAME
  steps:
    - turn: {name: first, writes: {a_t/hero.png: red, a_t/a_t/deep.png: green, a_t-2/hero.png: blue, art/hero.png: cyan}}
    - rename: {from: a_t, to: final}
    - expect: {card: first/a_t/hero.png, face: red, opens: red, path: final/hero.png}
    - expect: {card: first/a_t/a_t/deep.png, face: green, opens: green, path: final/a_t/deep.png}
    - expect: {card: first/a_t-2/hero.png, opens: blue}
    - expect: {card: first/art/hero.png, opens: cyan}

file-deleted-and-made-again:
  title: A tombstone stays one, though a file of its name and bytes comes back
  requirement: ART-TOMBSTONE
  steps:
    - turn: {name: first, writes: {a.png: red, b.png: red, c.png: red}}
    - delete: a.png
    - expect: {card: first/a.png, face: red, opens: deleted}
    - delete: b.png
    - turn: {name: second, writes: {a.png: green, b.png: red}}
    - expect: {card: first/a.png, opens: deleted}
    - expect: {card: first/b.png, opens: deleted}
    - expect: {card: second/a.png, opens: green}
    - delete: c.png
    - rename: {from: a.png, to: c.png}
    - expect: {card: first/c.png, opens: deleted}
    - expect: {card: second/a.png, opens: green, path: c.png}
