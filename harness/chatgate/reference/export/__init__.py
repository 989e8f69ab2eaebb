"""The safe export: a model becomes a document (`builder`), and a document a page (`page`)."""
