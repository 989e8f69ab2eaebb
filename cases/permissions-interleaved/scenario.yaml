about: Two subagents ask at once, and each answer must reach its own request
turns:
  - prompt: Do both
    steps:
      - parallel:
          - tool: task
            steps: [{tool: run_shell_command, args: {command: make a}, permission: approved}]
          - tool: task
            steps: [{tool: run_shell_command, args: {command: make b}, permission: rejected, status: failed}]
