about: Calls on both sides of a turn's boundary, which no render item may join
turns:
  - prompt: Read two
    steps:
      - parallel:
          - {tool: read_file, args: {file_path: a.txt}, result: alpha}
          - {tool: read_file, args: {file_path: a.txt}, result: alpha}
  - prompt: One more
    steps:
      - {tool: read_file, args: {file_path: c.txt}, result: gamma}
