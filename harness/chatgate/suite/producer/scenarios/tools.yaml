about: Parallel calls, one that fails, and a command
turns:
  - prompt: Compare the notes
    steps:
      - say: I will read both.
      - parallel:
          - {tool: read_file, args: {file_path: first.txt}, result: "apples and pears\n"}
          - {tool: read_file, args: {file_path: second.txt}, result: "plums and figs\n"}
      - {tool: read_file, args: {file_path: missing.txt}, status: failed}
      - think: The third is not there.
      - {tool: run_shell_command, args: {command: "echo total $((6 * 7))"}, result: total 42}
      - say: They differ.
