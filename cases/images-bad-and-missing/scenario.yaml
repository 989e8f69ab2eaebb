about: A picture of a type that no export takes stays in the live model; one with no data is reported
turns:
  - prompt: Look at these
    images:
      - {mimeType: image/svg+xml, data: PHN2ZyB4bWxucz0iaHR0cDovL3d3dy53My5vcmcvMjAwMC9zdmciLz4=}
      - {mimeType: image/png}
export:
  absent: [PHN2ZyB4bWxucz0iaHR0cDovL3d3dy53My5vcmcvMjAwMC9zdmciLz4=]
  complete: false
