about: A password in a URL of any scheme is gone, in plain text and in a command
turns:
  - prompt: Connect to postgres://app:canary1db@db/x and https://ci:canary2web@git.example.invalid/app.git please
    steps:
      - tool: run_shell_command
        args: {command: "psql postgres://app:canary3db@db/x && git clone https://ci:canary4web@git.example.invalid/app.git"}
        result: Cloned
      - say: Both are reachable.
export:
  present: [Connect to, please, psql, git clone, Cloned, Both are reachable.]
  absent: [canary1db, canary2web, canary3db, canary4web]
  complete: false
  truncated: true
