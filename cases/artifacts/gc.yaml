fork-deleted:
  title: A forked conversation is deleted, and GC runs. The original's pictures remain
  requirement: ART-FORK
  settings: {chatSnapshotGc: true}
  steps:
    - turn: {name: first, writes: {hero.png: red}}
    - write: {hero.png: blue}
    - fork: copy
    - expect: {card: copy.first/hero.png, face: red, opens: blue}
    - store: {blobs: 1, snapshots: 1, refs: 2}
    - deleteConversation: copy
    - collect
    - expect: {card: first/hero.png, face: red}

original-deleted:
  title: The original is deleted, and GC runs. The fork's pictures remain
  requirement: ART-FORK
  settings: {chatSnapshotGc: true}
  steps:
    - turn: {name: first, writes: {hero.png: red}}
    - write: {hero.png: blue}
    - fork: copy
    - deleteConversation: main
    - collect
    - expect: {card: copy.first/hero.png, face: red, opens: blue}

forked-with-a-cover-pending:
  title: A cover that was pending at the fork arrives on both sides
  requirement: ART-FORK
  steps:
    - turn: {name: first, writes: {index.html: red}, at: render, meanwhile: [fork: copy]}
    - expect: {card: copy.first/index.html, face: red}
    - expect: {card: first/index.html, face: red}

deletes-cascade:
  title: A message, a conversation and a project each take their refs along, and GC the rest
  requirement: ART-CASCADE
  settings: {chatSnapshotGc: true}
  steps:
    - turn: {name: first, writes: {a.png: red}}
    - turn: {name: second, writes: {b.png: green}}
    - fork: copy
    - turn: {name: third, writes: {c.png: blue}}
    - turn: {name: fourth, writes: {d.png: yellow, index.html: red}}
    - expect: {card: fourth/index.html, state: ready}
    - deleteTurn: third
    - store: {refs: 6}
    - collect
    - store: {holds: [red, green, yellow], lacks: [blue]}
    - deleteConversation: main
    - store: {refs: 2}
    - collect
    - store: {blobs: 2, snapshots: 2, holds: [red, green]}
    - deleteProject
    - store: {refs: 0}
    - collect
    - store: {blobs: 0, snapshots: 0}

gc-during-a-capture:
  title: GC runs while a capture of the same bytes is in flight. The capture ends ready and readable
  requirement: ART-RACE-GC
  settings: {chatSnapshotGc: true}
  steps:
    - turn: {name: first, writes: {hero.png: red}}
    - deleteTurn: first
    - maintain
    - advanceHours: 25
    - turn: {name: second, generates: {hero.png: red}, at: install, meanwhile: [maintain]}
    - expect: {card: second/hero.png, face: red}

grace-starts-with-the-last-reference:
  title: A blob loses its last reference a week after it was made. Its grace starts then
  requirement: ART-GC-GRACE
  settings: {chatSnapshotGc: true}
  steps:
    - turn: {name: first, writes: {hero.png: red}}
    - maintain
    - advanceHours: 168
    - deleteTurn: first
    - maintain
    - maintain
    - advanceHours: 23.9
    - maintain
    - maintain
    - store: {holds: [red], snapshots: 1}
    - collect
    - store: {lacks: [red]}

grace-starts-again:
  title: A dying blob is referenced once more, for a moment. It gets a whole new grace
  requirement: ART-GC-GRACE
  settings: {chatSnapshotGc: true}
  steps:
    - turn: {name: first, writes: {hero.png: red}}
    - deleteTurn: first
    - maintain
    - advanceHours: 23
    - turn: {name: second, writes: {hero.png: red}}
    - deleteTurn: second
    - advanceHours: 2
    - maintain
    - store: {holds: [red]}

gc-spares-covers-and-deleted-files:
  title: A cover is referenced too, and so is the snapshot of a file that is gone
  requirement: ART-GC-KEEPS
  settings: {chatSnapshotGc: true}
  steps:
    - turn: {name: first, writes: {hero.png: red, index.html: red}}
    - expect: {card: first/index.html, state: ready}
    - delete: hero.png
    - delete: index.html
    - advanceHours: 9000
    - collect
    - expect: {card: first/hero.png, face: red}
    - expect: {card: first/index.html, face: red}

dead-blob-behind-a-thousand:
  title: 1,000 old live blobs, then one dead blob. The dead one is collected
  requirement: ART-GC-REACH
  settings: {chatSnapshotGc: true}
  steps:
    - fill: 1000
    - advanceHours: 48
    - turn: {name: last, writes: {hero.png: red}}
    - deleteTurn: last
    - collect
    - store: {blobs: 1000, lacks: [red]}

blob-file-without-a-row:
  title: A blob file that no row knows is collected, after its grace
  requirement: ART-GC-ORPHAN
  settings: {chatSnapshotGc: true}
  steps:
    - plant: {blob: red}
    - maintain
    - advanceHours: 23.9
    - maintain
    - store: {holds: [red]}
    - collect
    - store: {blobs: 0}

temp-file-without-an-intent:
  title: A temp file that no capture claims is removed, after an hour
  requirement: ART-GC-TEMP
  settings: {chatSnapshotGc: true}
  steps:
    - plant: {temp: red}
    - maintain
    - advanceHours: 0.9
    - maintain
    - store: {tempFiles: 1}
    - advanceHours: 0.2
    - maintain
    - store: {tempFiles: 0, blobs: 0}

temp-file-of-a-slow-capture:
  title: A temp file that a capture still claims is spared, however old
  requirement: ART-GC-TEMP
  settings: {chatSnapshotGc: true}
  steps:
    - turn: {name: slow, generates: {hero.png: red}, at: temp, meanwhile: [advanceHours: 2, maintain]}
    - expect: {card: slow/hero.png, face: red}
