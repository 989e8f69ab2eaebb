about: A producer that gives text no segment id; a conforming target shows it and fails closed
stamped: false
turns:
  - prompt: Read the notes
    steps:
      - think: They are in notes.txt.
      - say: ["Reading ", "them now."]
      - tool: read_file
        args: {file_path: notes.txt}
        permission: approved
        result: Buy milk
