about: An emoji in two chunks, a combining accent and line separators
turns:
  - prompt: "你好 🙂\u2028next"
    steps:
      - think: ["e", "\u0301 ", "思考"]
      - say: ["Smile \ud83d", "\ude00 ", "one\u2028two\u2029three"]
