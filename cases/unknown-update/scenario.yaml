about: An update of a type from the future is reported, and its payload is not shown
turns:
  - prompt: Show me something new
    steps:
      - say: Here it comes.
      - unknown: future_hologram
      - say: That was it.
