about: Each way in which a permission can end, other than approval
turns:
  - prompt: Clean up
    steps:
      - {tool: run_shell_command, args: {command: rm a}, permission: rejected, status: failed, preview: {kind: command, command: rm a}}
      - {tool: run_shell_command, args: {command: rm b}, permission: cancelled, status: cancelled}
      - {tool: run_shell_command, args: {command: rm c}, permission: expired, status: cancelled}
      - {tool: run_shell_command, args: {command: rm d}, permission: resolved}
