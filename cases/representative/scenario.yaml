about: An ordinary piece of work, with thinking, a read, an approved write and a second turn
turns:
  - prompt: Add a greeting to hello.py
    steps:
      - think: ["I should read ", "the file first."]
      - tool: read_file
        args: {file_path: hello.py}
        preview: {kind: file_read, path: hello.py}
        result: pass
      - tool: write_file
        args: {file_path: hello.py, content: "print('hello')\n"}
        preview: {kind: file_diff, path: hello.py, newText: "print('hello')\n"}
        permission: approved
      - say: ["It now prints ", "a greeting."]
        usage: {inputTokens: 120, outputTokens: 8, cachedTokens: 64}
  - prompt: Thank you
    steps:
      - say: You are welcome.
