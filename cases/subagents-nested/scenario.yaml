about: A subagent starts a subagent, whose call needs a permission
turns:
  - prompt: Delegate it
    steps:
      - tool: task
        args: {subagent_type: lead, prompt: Split the work}
        result: All done
        steps:
          - think: I need help
          - tool: task
            args: {subagent_type: worker, prompt: Do it}
            steps:
              - {tool: write_file, args: {file_path: out.txt, content: done}, permission: approved}
              - say: Written.
