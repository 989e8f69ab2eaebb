about: Thinking and text in chunks, over two turns
turns:
  - prompt: Greet me
    steps:
      - think: ["A greeting ", "is due."]
      - say: ["Hello, ", "and welcome."]
  - prompt: Once more
    steps:
      - say: ["Good ", "morning."]
