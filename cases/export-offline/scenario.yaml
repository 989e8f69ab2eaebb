about: The page is fully readable with no network
turns:
  - prompt: Explain the build
    steps:
      - think: Look at the Makefile.
      - tool: run_shell_command
        args: {command: make check}
        result: 12 checks passed
      - say: "# Build\n\nIt has **two stages**.\n\n```sh\nmake install\n```"
export:
  shown: [Explain the build, Look at the Makefile., make check, 12 checks passed, two stages, make install]
  complete: true
  truncated: false
