about: A call with no result fails when its turn is over, and stays pending while it is live
turns:
  - prompt: First try
    steps:
      - {tool: run_shell_command, args: {command: make}, status: pending}
  - prompt: Second try
    end: open
    steps:
      - {tool: run_shell_command, args: {command: make}, status: pending, permission: pending}
