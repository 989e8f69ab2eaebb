picture-overwritten:
  title: Each turn keeps its own picture, whoever writes it and whatever its size
  requirement: ART-IMAGE-KEPT
  steps:
    - turn: {name: first, writes: {hero.png: red, logo.svg: red}}
    - turn: {name: second, writes: {hero.png: green, logo.svg: green}}
    - turn: {name: third, generates: {hero.png: blue}}
    - turn: {name: fourth, generates: {hero.png: yellow}}
    - write: {hero.png: cyan}
    - delete: logo.svg
    - expect: {card: first/hero.png, face: red}
    - expect: {card: second/hero.png, face: green}
    - expect: {card: third/hero.png, face: blue}
    - expect: {card: fourth/hero.png, face: yellow}
    - expect: {card: first/logo.svg, face: red}
    - expect: {card: second/logo.svg, face: green}

picture-rewritten-with-its-old-mtime:
  title: A new picture with the size and mtime of the last is still a new picture
  requirement: ART-IMAGE-KEPT
  steps:
    - turn: {name: first, writes: {hero.png: red}}
    - writeKeepingMtime: {hero.png: green}
    - turn: {name: second, touches: [hero.png]}
    - expect: {card: second/hero.png, face: green}
    - expect: {card: first/hero.png, face: red}

provider-bytes-outlast-the-file:
  title: A generated picture is replaced by someone else before its turn ends
  requirement: ART-PROVIDER-BYTES
  steps:
    - turn: {name: late, generates: {hero.png: red}, at: end, meanwhile: [write: {hero.png: blue}]}
    - expect: {card: late/hero.png, face: red, opens: blue}
    - turn: {name: early, generates: {hero.png: green}, at: intent, meanwhile: [write: {hero.png: cyan}]}
    - expect: {card: early/hero.png, face: green}

intent-before-bytes:
  title: The ref is there before the bytes, and is pending until they are committed
  requirement: ART-INTENT-FIRST
  steps:
    - turn:
        name: first
        writes: {hero.png: red}
        at: intent
        meanwhile: [expect: {card: first/hero.png, state: pending}, store: {blobs: 0}]
    - turn:
        name: second
        generates: {hero.png: green}
        at: temp
        meanwhile: [expect: {card: second/hero.png, state: pending}, store: {lacks: [green]}]
    - turn:
        name: third
        writes: {hero.png: blue}
        at: install
        meanwhile: [expect: {card: third/hero.png, state: pending}, store: {holds: [blue]}]
    - store: {tempFiles: 0}

source-changes-after-the-intent:
  title: The file is overwritten, or deleted, between the intent and the copy
  requirement: ART-SOURCE-CHANGED
  steps:
    - turn: {name: first, writes: {a.png: red}, at: intent, meanwhile: [write: {a.png: blue}]}
    - expect: {card: first/a.png, face: red, failure: [source_changed], opens: blue}
    - turn: {name: second, writes: {b.png: red}, at: intent, meanwhile: [delete: b.png]}
    - expect: {card: second/b.png, face: red, failure: [source_missing, source_changed]}
    - maintain
    - expect: {card: first/a.png, face: red, failure: [source_changed]}
    - store: {lacks: [blue]}

source-changes-and-keeps-its-mtime:
  title: The overwrite keeps both size and mtime, as cp -p can
  requirement: ART-SOURCE-CHANGED
  steps:
    - turn: {name: first, writes: {a.png: red}, at: intent, meanwhile: [writeKeepingMtime: {a.png: blue}]}
    - expect: {card: first/a.png, face: red, failure: [source_changed]}

same-bytes-one-blob:
  title: Equal bytes share a blob, which outlives all but the last of their messages
  requirement: ART-DEDUPE
  settings: {chatSnapshotGc: true}
  steps:
    - turn: {name: first, writes: {a.png: red}}
    - turn: {name: second, generates: {b.png: red}}
    - store: {blobs: 1, refs: 2, tempFiles: 0}
    - deleteTurn: first
    - collect
    - expect: {card: second/b.png, face: red}

names-that-look-alike:
  title: Files whose names differ by a folder, or that hold signs with a meaning in URLs and SQL
  requirement: ART-NAMES
  steps:
    - turn:
        name: first
        writes: {a/hero.png: red, b/hero.png: green, "海报 50% #1 & co?.png": blue, "it's_%41.PNG": yellow}
    - expect: {card: first/a/hero.png, face: red, opens: red}
    - expect: {card: first/b/hero.png, face: green, opens: green}
    - expect: {card: "first/海报 50% #1 & co?.png", face: blue, opens: blue}
    - expect: {card: "first/it's_%41.PNG", face: yellow, opens: yellow}

restarts-change-nothing:
  title: The migration runs at each start, over old and new messages
  requirement: ART-RESTART
  steps:
    - turn: {name: first, writes: {hero.png: red, gone.png: green}}
    - legacy: {name: old, produced: [hero.png]}
    - rename: {from: hero.png, to: moved.png}
    - delete: gone.png
    - restart
    - restart
    - write: {moved.png: blue, gone.png: cyan}
    - expect: {card: first/hero.png, face: red, opens: blue, path: moved.png}
    - expect: {card: first/gone.png, face: green, opens: deleted}
    - expect: {card: old/hero.png, produced: true}

history-is-not-invented:
  title: An old message gets no snapshot of today's file
  requirement: ART-NO-BACKFILL
  steps:
    - write: {hero.png: red, index.html: red}
    - legacy: {name: old, produced: [hero.png, index.html]}
    - expect: {card: old/hero.png, state: uncaptured}
    - restart
    - maintain
    - store: {blobs: 0}
    - turn: {name: new, writes: {hero.png: blue}}
    - expect: {card: old/hero.png, state: uncaptured}
    - expect: {card: old/index.html, state: uncaptured}

refs-write-rolled-back:
  title: With chatArtifactRefsWrite off nothing new is captured, and nothing old is lost
  requirement: ART-FLAG-WRITE
  steps:
    - turn: {name: before, writes: {hero.png: red}}
    - restart: {chatArtifactRefsWrite: false}
    - turn: {name: during, writes: {hero.png: green}, generates: {icon.png: blue}}
    - store: {blobs: 1, refs: 1, snapshots: 1}
    - restart: {chatArtifactRefsWrite: true}
    - expect: {card: before/hero.png, face: red}
    - expect: {card: during/hero.png, state: uncaptured}
