about: The user refuses a write, and goes on
turns:
  - prompt: Write the script
    steps:
      - say: May I?
      - tool: write_file
        args: {file_path: out.py, content: "print('refused')\n"}
        permission: rejected
        status: failed
  - prompt: Leave it
    steps:
      - say: Nothing was written.
