killed-with-a-cover-pending:
  title: A cover that a kill cut short is not drawn from today's file
  requirement: ART-CRASH-COVER
  steps:
    - turn: {name: first, writes: {index.html: red}, at: render, meanwhile: [write: {index.html: blue}, kill]}
    - expect: {card: first/index.html, face: red, failure: [], opens: blue}

killed-at-the-intent:
  title: The source is unchanged, so the restart captures it
  requirement: ART-CRASH-INTENT
  steps:
    - turn: {name: first, writes: {hero.png: red}, at: intent, meanwhile: [kill]}
    - expect: {card: first/hero.png, face: red, opens: red}

killed-at-the-intent-and-overwritten:
  title: The source has other bytes of the same size and mtime, so the restart does not capture it
  requirement: ART-CRASH-CHANGED
  steps:
    - turn:
        name: first
        writes: {hero.png: red}
        at: intent
        meanwhile: [writeKeepingMtime: {hero.png: blue}, kill]
    - expect: {card: first/hero.png, face: red, failure: [source_changed]}
    - store: {lacks: [blue]}

killed-holding-provider-bytes:
  title: The provider's bytes died with the process, and the file at their path is another
  requirement: ART-CRASH-CHANGED
  steps:
    - turn: {name: first, generates: {hero.png: red}, at: intent, meanwhile: [write: {hero.png: blue}, kill]}
    - expect: {card: first/hero.png, face: red, failure: []}

killed-with-the-temp-file-written:
  title: A whole temp file is committed, though its source has changed since
  requirement: ART-CRASH-TEMP
  steps:
    - turn: {name: first, writes: {hero.png: red}, at: temp, meanwhile: [write: {hero.png: blue}, kill]}
    - expect: {card: first/hero.png, face: red, opens: blue}
    - store: {blobs: 1, tempFiles: 0}

killed-with-the-blob-installed:
  title: An installed blob is committed, though its source has changed since
  requirement: ART-CRASH-INSTALL
  settings: {chatSnapshotGc: true}
  steps:
    - turn: {name: first, writes: {hero.png: red}, at: install, meanwhile: [write: {hero.png: blue}, kill]}
    - expect: {card: first/hero.png, face: red, opens: blue}
    - collect
    - expect: {card: first/hero.png, face: red}

killed-once-ready:
  title: What was ready stays ready, and is not captured twice
  requirement: ART-CRASH-READY
  steps:
    - turn: {name: first, writes: {hero.png: red}, at: ready, meanwhile: [write: {hero.png: blue}, kill]}
    - expect: {card: first/hero.png, face: red, opens: blue}
    - store: {blobs: 1, refs: 1, snapshots: 1}
