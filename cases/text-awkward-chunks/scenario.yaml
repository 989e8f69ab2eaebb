about: Equal, empty and self-repeating chunks, which look like duplicates and are not
turns:
  - prompt: ["Count ", "Count "]
    steps:
      - say: ["ha", "ha", "", "haha", " 你好 "]
      - say: [""]
      - say: "haha"
      - say: "haha"
