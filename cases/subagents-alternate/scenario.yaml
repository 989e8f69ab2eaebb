about: Two subagents alternate chunks, and one calls a tool of its own
turns:
  - prompt: Ask both
    steps:
      - parallel:
          - tool: task
            args: {subagent_type: explorer, prompt: Look left}
            preview: {kind: subagent_delegation, agentName: explorer, task: Look left}
            result: Left is clear
            steps:
              - say: ["left one, ", "left two"]
              - {tool: read_file, args: {file_path: left.txt}, result: nothing here}
          - tool: task
            args: {subagent_type: explorer, prompt: Look right}
            result: Right is clear
            steps:
              - say: ["right one, ", "right two"]
              - think: Nothing more
