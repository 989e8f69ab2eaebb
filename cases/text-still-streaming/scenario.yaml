about: Thinking and replies take turns, and the last reply has not ended
turns:
  - prompt: Think aloud
    end: open
    steps:
      - think: First thought
      - say: First answer
      - think: Second thought
      - say: ["Second ", "ans"]
