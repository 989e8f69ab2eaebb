page-overwritten:
  title: Each turn keeps its own cover, even when only a dependency differs
  requirement: ART-COVER-KEPT
  steps:
    - turn: {name: first, writes: {index.html: red}}
    - write: {theme.css: green}
    - turn: {name: second, writes: {index.html: {text: <link rel=stylesheet href=theme.css>}}}
    - expect: {card: second/index.html, face: green}
    - write: {theme.css: blue}
    - turn: {name: third, touches: [index.html]}
    - expect: {card: third/index.html, face: blue}
    - expect: {card: second/index.html, face: green}
    - expect: {card: first/index.html, face: red}

page-with-local-dependencies:
  title: A picture, a script, and a picture behind two style sheets are all in the cover
  requirement: ART-COVER-DEPENDENCIES
  steps:
    - write:
        site/art/my hero.png: red
        site/paint.js: green
        site/css/main.css: {text: '@import "deep/theme.css";'}
        site/css/deep/theme.css: {text: "html { background: url(../../../tile.png) }"}
        tile.png: blue
    - turn:
        name: first
        writes:
          site/picture.html: {text: '<img src="art/my%20hero.png?v=2" width=1400>'}
          site/script.html: {text: <script src="./paint.js"></script>}
          site/style.html: {text: <link rel=stylesheet href=css/main.css>}
    - expect: {card: first/site/picture.html, face: red}
    - expect: {card: first/site/script.html, face: green}
    - expect: {card: first/site/style.html, face: blue}

page-with-a-missing-dependency:
  title: A page that cannot be frozen whole gets no cover
  requirement: ART-COVER-INCOMPLETE
  steps:
    - write: {main.css: {text: "html { background: $red url(missing.png) }"}}
    - turn:
        name: first
        writes:
          direct.html: {text: <body bgcolor=gray><script src=missing.js></script>}
          nested.html: {text: <link rel=stylesheet href=main.css>}
    - expect: {card: first/direct.html, failure: [dependencies_incomplete]}
    - expect: {card: first/nested.html, failure: [dependencies_incomplete]}

page-changes-while-it-is-frozen:
  title: The entry, or a dependency, changes before the fingerprints are checked again
  requirement: ART-COVER-RECHECK
  steps:
    - write: {theme.css: red}
    - turn:
        name: dependency
        writes: {index.html: {text: <link rel=stylesheet href=theme.css>}}
        at: freeze
        meanwhile: [write: {theme.css: {text: "body { background: $blue }"}}]
    - expect: {card: dependency/index.html, failure: [source_changed]}
    - turn: {name: entry, writes: {index.html: red}, at: freeze, meanwhile: [write: {index.html: {text: new}}]}
    - expect: {card: entry/index.html, failure: [source_changed]}

page-changes-before-the-render:
  title: The renderer has no way back to the workspace, not even through a script
  requirement: ART-COVER-FROZEN
  steps:
    - write: {theme.css: yellow, hero.png: red}
    - turn:
        name: first
        writes: {index.html: {text: <link rel=stylesheet href=theme.css>}}
        at: render
        meanwhile: [write: {theme.css: blue, index.html: blue}]
    - expect: {card: first/index.html, face: yellow}
    - turn:
        name: second
        writes:
          late.html: {text: "<body bgcolor=gray><script>document.write('<img width=1400 sr' + 'c=he' + 'ro.png>')</script>"}
        at: render
        meanwhile: [write: {hero.png: blue}]
    - expect: {card: second/late.html, never: blue}

no-renderer:
  title: Without a renderer the cover fails by name, and pictures are kept as ever
  requirement: ART-COVER-NO-RENDERER
  settings: {rendererAvailable: false}
  steps:
    - turn: {name: first, writes: {index.html: red, hero.png: red}}
    - expect: {card: first/index.html, failure: [renderer_unavailable], opens: red}
    - expect: {card: first/hero.png, face: red}
    - store: {blobs: 1}

html-covers-off:
  title: With htmlChatThumbnailCapture off, only HTML goes without
  requirement: ART-FLAG-COVERS
  settings: {htmlChatThumbnailCapture: false}
  steps:
    - turn: {name: first, writes: {index.html: red, hero.png: red}}
    - expect: {card: first/index.html, state: uncaptured, opens: red}
    - expect: {card: first/hero.png, face: red}
    - store: {blobs: 1}

video-overwritten:
  title: Each turn keeps the first frame of its own video
  requirement: ART-FRAME-FIRST
  steps:
    - turn: {name: first, writes: {clip.mp4: red}}
    - turn: {name: second, generates: {clip.mp4: green}}
    - write: {clip.mp4: blue}
    - expect: {card: first/clip.mp4, face: red, opens: blue}
    - expect: {card: second/clip.mp4, face: green}

video-changes-around-the-frame:
  title: The video changes before its frame is taken, or before it is checked again
  requirement: ART-FRAME-CHANGED
  steps:
    - turn: {name: before, writes: {a.webm: red}, at: intent, meanwhile: [write: {a.webm: blue}]}
    - expect: {card: before/a.webm, face: red, failure: [source_changed]}
    - turn: {name: after, writes: {b.webm: red}, at: frame, meanwhile: [write: {b.webm: blue}]}
    - expect: {card: after/b.webm, failure: [source_changed]}

video-gives-no-frame:
  title: A file that is no video, or a frame that is late, fails that snapshot alone
  requirement: ART-FRAME-FAILURE
  steps:
    - turn: {name: broken, writes: {clip.mp4: {text: not a video}, hero.png: red}}
    - expect: {card: broken/clip.mp4, failure: []}
    - expect: {card: broken/hero.png, face: red}
    - restart: {frameTimeoutMs: 1}
    - turn: {name: late, writes: {clip.mp4: red}}
    - expect: {card: late/clip.mp4, failure: [timeout], opens: red}
