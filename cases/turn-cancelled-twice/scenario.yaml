about: Two cancelled turns give two notices, each named after its own prompt
turns:
  - {prompt: First, end: cancelled, steps: [{think: Let me see}]}
  - {prompt: Second, end: cancelled}
