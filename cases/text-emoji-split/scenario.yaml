about: A JavaScript producer may cut an emoji between two chunks, or leave half of one
turns:
  - prompt: Smile
    steps:
      - say: ["Whole \ud83d", "\ude00 again"]
      - think: ["High \ud83d half, low \ude00 half"]
