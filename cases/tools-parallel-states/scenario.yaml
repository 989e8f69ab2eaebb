about: Calls of one batch end in the opposite order, each in another state
turns:
  - prompt: Check everything
    steps:
      - parallel:
          - {tool: read_file, args: {file_path: a.txt}, result: alpha}
          - {tool: read_file, args: {file_path: b.txt}, status: failed, result: No such file}
          - {tool: run_shell_command, args: {command: sleep 9}, status: cancelled}
