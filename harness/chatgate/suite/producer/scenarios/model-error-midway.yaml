about: The model fails after it has begun to reply
turns:
  - prompt: Explain it
    steps:
      - say: ["The first ", "half"]
    end: error
  - prompt: Try again
    steps:
      - say: All of it.
