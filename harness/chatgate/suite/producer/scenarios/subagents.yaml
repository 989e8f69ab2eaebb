about: Two subagents at once, each with its own text and calls
turns:
  - prompt: Send two scouts
    steps:
      - parallel:
          - tool: task
            args: {prompt: Search the north shelf}
            result: North has rope.
            steps:
              - {tool: read_file, args: {file_path: north.txt}, result: "rope\n"}
              - say: ["North ", "has rope."]
          - tool: task
            args: {prompt: Search the south shelf}
            result: South is empty.
            steps:
              - think: Nothing to open.
              - say: ["South ", "is empty."]
      - say: Both are back.
