about: A chunk that begins with all the text so far is still a delta, not a snapshot
turns:
  - prompt: Repeat after me
    steps:
      - say: ["Hello", "Hello, world", "HelloHello, world!"]
