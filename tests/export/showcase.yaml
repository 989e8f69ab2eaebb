# A runtime model with every kind of block and preview, and nothing unsafe.
metadata:
  title: Make the retry queue idempotent
  cwd: /srv/checkout
  repository: acme/checkout
  gitBranch: fix/retry-queue
  model: scripted
  startedAt: "2026-03-02T09:15:00Z"
  exportedAt: "2026-03-02T10:00:00Z"
  totalTokens: 48211
  contextUsagePercent: 18.5
blocks:
  - {kind: user, text: "Orders are charged twice when the worker restarts.\nFind out why, and fix it in `queue.py`. 请用简单的话解释。"}
  - {kind: thought, text: "A job that is acknowledged *after* the charge runs again if the worker dies in between."}
  - kind: tool
    toolCallId: native-plan
    toolName: todo_write
    title: Plan
    status: completed
    preview: &plan
      kind: todo_list
      planId: native-plan-id
      revision: 2
      entries:
        - {id: native-a, content: Reproduce the double charge, status: completed, priority: high}
        - {id: native-b, content: Add an idempotency record, status: in_progress, blockedBy: [native-a]}
        - {id: native-c, content: Run the whole suite, status: pending, priority: low, blockedBy: [native-a, native-b]}
    resultPreview: *plan
  - kind: tool
    toolCallId: native-agent
    toolName: task
    subagentType: explorer
    title: Find every caller
    status: completed
    preview: {kind: subagent_delegation, agentName: explorer, task: List the callers of charge().}
    resultPreview: {kind: text, text: "Two callers, both in the worker."}
  - {kind: assistant, parentToolCallId: native-agent, text: I will search the sources.}
  - kind: tool
    toolCallId: native-grep
    parentToolCallId: native-agent
    toolName: grep
    title: Search for charge
    status: completed
    preview: {kind: search, query: "charge(", resultCount: 2, top: ["queue.py:41", "replay.py:17"]}
    resultPreview: {kind: generic, summary: Found both}
  - {kind: tool, toolCallId: native-read, toolName: read_file, title: Read the queue, status: failed, preview: {kind: file_read, path: src/queue.py, range: [30, 60]}, resultPreview: {kind: text, text: Permission denied}}
  - kind: permission
    requestId: native-request
    toolCallId: native-edit
    title: Edit queue.py
    resolved: approved
    options: [{optionId: native-once, label: Allow once}, {optionId: native-no, label: Reject, description: and say why}]
    preview: &edit
      kind: file_diff
      path: src/queue.py
      oldText: "def handle(job):\n    charge(job.order)\n    job.ack()\n"
      newText: "def handle(job):\n    if ledger.claim(job.id):\n        charge(job.order)\n    job.ack()\n"
  - {kind: tool, toolCallId: native-edit, toolName: edit, title: Edit queue.py, status: completed, preview: *edit, resultPreview: {kind: text, text: File changed}}
  - {kind: tool, toolCallId: native-run, toolName: shell, title: Run the tests, status: completed, preview: {kind: command, command: pytest -q, cwd: tests}, resultPreview: {kind: text, text: "....\n4 passed in 0.31s"}}
  - kind: assistant
    usage: {inputTokens: 12040, outputTokens: 512, cachedTokens: 8000}
    text: |
      ## What went wrong

      The job was acknowledged **after** the charge. With a crash rate $p$, the expected number of charges is

      $$\sum_{k=0}^{\infty} p^k = \frac{1}{1-p}$$

      ```mermaid
      flowchart LR
        Q[Queue] --> C{Already claimed?}
        C -- no --> P[Charge the card] --> A[Acknowledge]
        C -- yes --> A
      ```

      ```python
      def claim(self, job_id: str) -> bool:
          """True for the first caller only."""
          return self.db.insert(job_id, ttl=86_400)  # unique index
      ```

      | Case | Before | After |
      |---|--:|--:|
      | Clean run | 1 | 1 |
      | Crash before `ack` | 2 | 1 |

      - [x] Read the [delivery guide](https://example.test/guide)
      - [ ] Refund the $5-$10 orders[^1]

      > [!WARNING]
      > Old jobs have no claim yet.

      [^1]: There are eleven.
  - {kind: user_shell, command: git status --short, text: " M src/queue.py"}
  - {kind: shell, stream: stderr, text: "warning: CRLF will be replaced"}
  - {kind: user, text: Check the dashboards too.}
  - {kind: tool, toolCallId: native-fetch, title: Fetch the status page, status: cancelled, preview: {kind: web_fetch, method: GET, url: "https://example.test/status"}}
  - {kind: tool, toolCallId: native-mcp, title: Query metrics, status: cancelled, preview: {kind: mcp_invocation, serverId: metrics, toolName: query, argsSummary: window=1h}}
  - {kind: tool, toolCallId: native-table, title: Charges by day, status: cancelled, preview: {kind: tabular, columns: [Day, Duplicates], rows: [[Monday, "7"], [Tuesday, "4"]], totalRows: 7}}
  - {kind: tool, toolCallId: native-code, title: Run a query, status: cancelled, preview: {kind: code_block, language: sql, origin: report.sql, code: "SELECT count(*) FROM charges;"}}
  - {kind: tool, toolCallId: native-pairs, title: Open a ticket, status: cancelled, preview: {kind: key_value, rows: [{label: team, value: payments}]}}
  - {kind: tool, toolCallId: native-draw, title: Draw a cover, status: cancelled, preview: {kind: image_generation, prompt: A tidy queue, model: painter}}
  - {kind: tool, toolCallId: native-ask, title: Ask, status: cancelled, preview: {kind: ask_user_question, questions: [{header: Refunds, question: "Refund them now?", options: [{label: Now}, {label: Later}]}]}}
  - {kind: tool, toolCallId: native-other, title: Other work, status: cancelled, preview: {kind: generic, summary: Tidy up}}
  - {kind: status, text: Reconnected to the daemon}
  - {kind: error, text: The model stream ended early, errorKind: model_stream_interrupted}
  - {kind: prompt_cancelled, reason: Stopped by the user}
