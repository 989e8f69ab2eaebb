about: A script that tries eval and catches the error leaves the console empty, so the browser's event decides
turns:
  - prompt: How does a page find out whether eval is allowed?
    steps:
      - say: "<script>try { eval('1') } catch (refusal) {}</script>"
export:
  shown: [How does a page find out, catch (refusal)]
