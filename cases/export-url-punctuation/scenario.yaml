about: Cleaning a URL's query leaves the bracket and the full stop after it
turns:
  - prompt: Where is it documented?
    steps:
      - say: It is in the guide (see https://example.invalid/guide?page=2&lang=en). Read that first.
export:
  present: [It is in the guide (see https://example.invalid/guide, "). Read that first."]
