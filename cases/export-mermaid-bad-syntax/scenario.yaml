about: A diagram that does not parse keeps its source, and the paragraph after it is untouched
turns:
  - prompt: Draw the flow
    steps:
      - say: "```mermaid\ngraph TD\n  Harvest -->> [[(\n```\n\nThe pears go to the press afterwards."
export:
  shown: ["Harvest -->> [[(", The pears go to the press afterwards.]
