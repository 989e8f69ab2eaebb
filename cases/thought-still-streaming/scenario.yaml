about: The model is still thinking, so the thought streams and the reply before it does not
turns:
  - prompt: Take your time
    end: open
    steps:
      - say: Let me think.
      - think: ["One way ", "would be"]
