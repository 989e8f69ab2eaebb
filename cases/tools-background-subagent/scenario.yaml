about: A call that a background agent makes is still running when the next turn starts
turns:
  - prompt: Watch the build
    steps:
      - tool: task
        args: {subagent_type: watcher, prompt: Watch}
        status: background
        steps:
          - {tool: run_shell_command, args: {command: make}, status: pending}
  - prompt: Anything else?
    steps:
      - say: Not yet.
