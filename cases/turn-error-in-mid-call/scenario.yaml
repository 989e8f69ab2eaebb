about: The model fails while a call runs, so the call can never finish
turns:
  - prompt: Run it
    end: error
    steps:
      - {tool: run_shell_command, args: {command: make}, status: pending}
