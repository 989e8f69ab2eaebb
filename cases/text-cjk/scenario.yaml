about: Chinese, Japanese and a combining accent, cut between a letter and its mark
turns:
  - prompt: ["请总结", "这份文档"]
    steps:
      - think: 要点は三つ
      - say: ["cafe", "\u0301 ", "的菜单"]
