about: A user's command prints nothing, and two runs of the agent's shell stay apart
turns:
  - prompt: Try these
    steps:
      - {userShell: "true"}
      - shell: [{stdout: "ok\n"}]
      - shell: [{stdout: "ok\n"}]
