about: A connection error, a change of model, and a model that breaks off in mid-reply
turns:
  - prompt: Tell a story
    end: error
    steps:
      - notice: connection_error
      - notice: model_switched
      - say: ["Once upon ", "a ti"]
