about: Two prompts with nothing between them stay two messages
turns:
  - prompt: Hello?
  - prompt: Anyone there?
    end: open
