about: White space that Markdown gives a meaning, at the ends of text and within it
turns:
  - prompt: "Show it indented"
    steps:
      - think: ["One\r\n", "two\tthree "]
      - say: ["    indented", " code\n", "\n", "A hard break  \nfollows.\n"]
