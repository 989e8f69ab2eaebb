about: A script element in a message, and a closing script tag in any string, are shown as text
turns:
  - prompt: "<script data-chatgate-live>greet(reader)</script>"
    steps:
      - think: "A tag ends with </script> here."
      - tool: run_shell_command
        args: {command: "grep '</script>' index.html"}
        result: "</script><script data-chatgate-live>second(one)</script>"
      - say: "<!-- <script> The end."
export:
  shown:
    - "<script data-chatgate-live>greet(reader)</script>"
    - "ends with </script> here."
    - "grep '</script>' index.html"
    - second(one)
