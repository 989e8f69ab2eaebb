about: The user cancels in mid-call, and the next turn goes on
turns:
  - prompt: Run the slow tests
    end: cancelled
    steps:
      - say: Starting.
      - {tool: run_shell_command, args: {command: make slow}, status: pending}
  - prompt: Never mind
