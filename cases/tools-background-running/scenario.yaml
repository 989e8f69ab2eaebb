about: A background agent is still running after its turn has ended
turns:
  - prompt: Watch the build
    steps:
      - {tool: task, args: {subagent_type: watcher, prompt: Watch}, status: background}
      - say: It runs in the background.
