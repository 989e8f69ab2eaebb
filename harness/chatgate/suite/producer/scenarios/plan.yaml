about: A plan and its revision
turns:
  - prompt: Plan the work
    steps:
      - id: plan_1
        plan:
          - {id: a, content: Read the brief, status: in_progress, priority: high}
          - {id: b, content: Write the answer, status: pending, priority: low}
      - say: The brief is read.
      - id: plan_2
        plan:
          - {id: a, content: Read the brief, status: completed, priority: high}
          - {id: b, content: Write the answer, status: in_progress, priority: low}
      - say: Writing now.
