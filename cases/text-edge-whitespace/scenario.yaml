about: Spaces, tabs and line ends at the edges of chunks and messages are part of the text
turns:
  - prompt: ["  indented\n", "and trailing \n"]
    steps:
      - think: ["\t", "tab first\u2028"]
      - say: ["one\r", "\ntwo\r\n", " "]
      - say: " "
