about: The model refuses a request, and answers the next
turns:
  - prompt: Try this
    end: error
  - prompt: Try again
    steps:
      - say: Now it works.
