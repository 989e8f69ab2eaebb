about: A reply that is about the tags in which some models think
turns:
  - prompt: Which tags do reasoning models use?
    steps:
      - say: ["They write `<think>", "like this</think>` and ", "then </script> answer."]
