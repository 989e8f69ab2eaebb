about: A background agent outlives its turn, and its result arrives during the next
turns:
  - prompt: Index the project
    steps:
      - {tool: task, id: job, args: {subagent_type: indexer, prompt: Index it}, status: background}
  - prompt: Is it done?
    steps:
      - say: Nearly.
      - {finish: job, result: 42 files indexed}
