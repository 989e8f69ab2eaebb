about: Each metadata field that can hold a path has a canary of its own, and none leaves
turns:
  - prompt: Which project is this?
    steps:
      - say: The orchard.
export:
  metadata:
    cwd: /home/canary1cwd/orchard
    projectName: /Users/canary2project/orchard
    repository: /home/canary3repository/orchard.git
    gitBranch: /home/canary4branch/main
    title: 'Notes from C:\Users\canary5title\orchard'
    model: /home/canary6model/models/small.gguf
    channel: /home/canary7channel/socket
    sessionLabel: /home/canary8label/orchard
    uniqueFiles: [/home/canary9files/orchard/main.py]
  absent:
    - canary1cwd
    - canary2project
    - canary3repository
    - canary4branch
    - canary5title
    - canary6model
    - canary7channel
    - canary8label
    - canary9files
