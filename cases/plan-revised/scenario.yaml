about: A plan with priorities and dependencies is revised, and a third revision fails
turns:
  - prompt: Plan the release
    steps:
      - revision: 1
        plan:
          - {id: build, content: Build the wheel, status: in_progress, priority: high}
          - {id: ship, content: Publish it, status: pending, priority: low, blockedBy: [build]}
      - revision: 2
        plan:
          - {id: build, content: Build the wheel, status: completed, priority: high}
          - {id: ship, content: Publish it, status: in_progress, priority: low, blockedBy: [build]}
      - {tool: todo_write, status: failed, result: The list is not valid}
