about: Two turns with equal text are two turns, which ids made from content cannot tell
turns:
  - {prompt: Again, steps: [{say: Done}]}
  - {prompt: Again, steps: [{say: Done}]}
