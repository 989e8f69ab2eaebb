about: Each reply of a turn has its own usage, with a count of zero among them
turns:
  - prompt: Work in two steps
    steps:
      - {say: First, usage: {inputTokens: 0, outputTokens: 2}}
      - {tool: read_file, args: {file_path: a.txt}, result: alpha}
      - {say: Second, usage: {inputTokens: 30, outputTokens: 4, cachedTokens: 10}}
