about: The user allows a file to be written
turns:
  - prompt: Write the script
    steps:
      - {tool: write_file, args: {file_path: out.py, content: "print('granted')\n"}, permission: approved}
      - say: It is written.
