about: The user stops a reply that has begun, and goes on
turns:
  - prompt: Tell a long story
    steps:
      - say: ["Once upon ", "a time"]
    end: cancelled
  - prompt: A short one instead
    steps:
      - say: The end.
