picture-made-again:
  title: A picture is made again under the same name, and the page is reloaded. Each card shows its own
  requirement: ART-CARD-FACE
  steps:
    - turn: {name: first, generates: {hero.png: red}, writes: {index.html: red, logo.svg: red}}
    - see: {card: first/hero.png, face: red}
    - turn: {name: second, generates: {hero.png: green}, writes: {index.html: green, logo.svg: green}}
    - expect: {card: second/index.html, state: ready}
    - write: {hero.png: blue, index.html: blue}
    - see: {card: first/hero.png, reload: true, face: red}
    - see: {card: second/hero.png, face: green}
    - see: {card: first/index.html, face: red}
    - see: {card: second/index.html, face: green}
    - see: {card: first/logo.svg, face: red}

edited-in-place-and-clicked:
  title: A file is edited in place, and its card is clicked. The new content opens, not a cached one
  requirement: ART-CARD-CLICK
  steps:
    - turn: {name: first, writes: {index.html: red, hero.png: green}}
    - expect: {card: first/index.html, state: ready}
    - see: {card: first/index.html, opens: red}
    - see: {card: first/hero.png, opens: green}
    - write: {index.html: blue, hero.png: yellow}
    - see: {card: first/index.html, opens: blue}
    - see: {card: first/hero.png, opens: yellow}
    - see: {card: first/index.html, face: red}

folder-renamed-and-clicked:
  title: The file's folder is renamed, and another file takes its old path
  requirement: ART-CARD-CLICK
  steps:
    - turn: {name: first, writes: {site/index.html: red, site/hero.png: green}}
    - expect: {card: first/site/index.html, state: ready}
    - rename: {from: site, to: final}
    - write: {final/index.html: blue, final/hero.png: yellow, site/index.html: cyan, site/hero.png: cyan}
    - see: {card: first/site/index.html, face: red, opens: blue}
    - see: {card: first/site/hero.png, face: green, opens: yellow}

deleted-and-clicked:
  title: The face stays, and the click says that the file is gone, though another has its name
  requirement: ART-CARD-DELETED
  steps:
    - turn: {name: first, writes: {hero.png: red}}
    - delete: hero.png
    - turn: {name: second, writes: {hero.png: blue}}
    - see: {card: first/hero.png, face: red, opens: deleted}

messages-from-before-snapshots:
  title: An old card is live, and a file that is gone has no card
  requirement: ART-CARD-LEGACY
  steps:
    - write: {hero.png: red, index.html: red, clip.webm: red, gone.png: red}
    - legacy: {name: old, produced: [hero.png, index.html, clip.webm, gone.png]}
    - delete: gone.png
    - write: {hero.png: green, index.html: blue, clip.webm: yellow, art/gone.png: cyan}
    - see: {card: old/hero.png, face: green, opens: green}
    - see: {card: old/index.html, face: blue, opens: blue}
    - see: {card: old/clip.webm, face: yellow}
    - see: {card: old/gone.png, face: none}

sound-has-no-card:
  title: An audio file gets no card
  requirement: ART-CARD-AUDIO
  steps:
    - turn: {name: first, writes: {hero.png: red, tune.wav: red}}
    - see: {card: first/hero.png, face: red}
    - see: {card: first/tune.wav, face: none}

snapshots-read-rolled-back:
  title: With chatArtifactSnapshotsRead off cards are live, while capture goes on
  requirement: ART-FLAG-READ
  settings: {chatArtifactSnapshotsRead: false}
  steps:
    - turn: {name: first, writes: {hero.png: red}}
    - write: {hero.png: blue}
    - see: {card: first/hero.png, face: blue}
    - restart: {chatArtifactSnapshotsRead: true}
    - see: {card: first/hero.png, reload: true, face: red}

snapshot-not-on-this-device:
  title: A team member has the owner's latest file and no snapshot. The card does not show that file
  requirement: ART-CARD-ELSEWHERE
  steps:
    - turn: {name: first, writes: {hero.png: red, index.html: red}}
    - expect: {card: first/index.html, state: ready}
    - write: {hero.png: blue, index.html: blue}
    - becomeMirror
    - see: {card: first/hero.png, never: blue}
    - maintain
    - see: {card: first/hero.png, reload: true, never: blue}
    - see: {card: first/index.html, never: blue}
