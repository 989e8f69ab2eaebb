about: The daemon says that its replay lacks older events, so the transcript is incomplete
turns:
  - prompt: Where were we?
    steps:
      - notice: history_truncated
      - say: At the tests.
