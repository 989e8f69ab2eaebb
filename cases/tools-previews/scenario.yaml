about: Each typed preview that a call's arguments can give
turns:
  - prompt: Use every tool
    steps:
      - parallel:
          - tool: ask_user_question
            args: {questions: [{question: "Which one?", options: [{label: Red}, {label: Blue}]}]}
            preview: {kind: ask_user_question, questions: [{question: "Which one?", options: [{label: Red}, {label: Blue}]}]}
          - tool: run_shell_command
            args: {command: ls -l, directory: src}
            preview: {kind: command, command: ls -l, cwd: src}
          - tool: edit
            args: {file_path: a.py, old_string: x = 1, new_string: x = 2}
            preview: {kind: file_diff, path: a.py, oldText: x = 1, newText: x = 2}
          - tool: web_fetch
            args: {url: "https://example.invalid/page"}
            preview: {kind: web_fetch, url: "https://example.invalid/page"}
          - tool: mcp__tracker__list_tickets
            args: {state: open}
            preview: {kind: mcp_invocation, serverId: tracker, toolName: list_tickets}
          - tool: run_code
            args: {code: print(1), language: python}
            preview: {kind: code_block, code: print(1), language: python}
          - tool: grep_search
            args: {pattern: TODO}
            preview: {kind: search, query: TODO}
          - tool: show_table
            args: {columns: [name, size], rows: [[a.py, "12"]]}
            preview: {kind: tabular, columns: [name, size], rows: [[a.py, "12"]]}
          - tool: image_gen
            args: {prompt: A red kite}
            preview: {kind: image_generation, prompt: A red kite}
          - tool: set_colour
            args: {colour: teal}
            preview: {kind: key_value, rows: [{label: colour, value: teal}]}
          - tool: ping
            preview: {kind: generic}
