about: Some models number their calls from 0 in every turn
turns:
  - prompt: Read a
    steps:
      - {tool: read_file, id: call_0, args: {file_path: a.txt}, result: alpha}
  - prompt: Read b
    steps:
      - {tool: read_file, id: call_0, args: {file_path: b.txt}, result: beta}
