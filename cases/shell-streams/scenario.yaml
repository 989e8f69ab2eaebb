about: Output of the agent's shell and of the user's, in increments, on both streams, with an exit code
turns:
  - prompt: Build it
    steps:
      - shell: [{stdout: "compiling "}, {stdout: "done\n"}, {stderr: "one warning\n"}]
      - userShell: git status
        output: [{stdout: "On branch "}, {stdout: "main\n"}, {stderr: "index is locked\n"}]
        exitCode: 128
