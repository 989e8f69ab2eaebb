about: Chunks that are equal, or that begin as all before them did
turns:
  - prompt: Laugh
    steps:
      - say: ["ha", "ha", "ha", "!"]
  - prompt: Write a number
    steps:
      - say: ["1", "10", "0"]
