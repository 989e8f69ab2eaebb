capabilities:
  - name: A running product
    source: A scenario that a scripted model plays to the product
    mapping: What it sends, replays, stores and exports
    consumers: [vscode, html-export]
    owner: producer
    requirements:
      - id: LIVE-TEXT
        rule: The model's text and thinking reach the client unchanged, each once and in order.
        fix: Pass each delta on as it came. Do not guess from its content that it repeats an earlier one.
        section: "5.2, ruling 9"
        gate: semantics
        profile: contract
        appliesTo: producer
      - id: LIVE-TOOLS
        rule: Every call is shown, and ends as completed with its result, or as failed.
        fix: Send a last update for each call, also for one that is refused.
        section: "5.2"
        gate: semantics
        profile: contract
        appliesTo: producer
      - id: LIVE-SUBAGENTS
        rule: A subagent's text and calls are sent in the lane of the call that started it.
        fix: Set _meta.parentToolCallId on every update of a subagent.
        section: "7.4"
        gate: semantics
        profile: contract
        appliesTo: producer
      - id: LIVE-PLAN
        rule: Every revision of a plan is shown with its steps and their states, live and replayed.
        fix: Send the whole plan each time that it changes, and store it.
        section: "5.2"
        gate: semantics
        profile: contract
        appliesTo: producer
      - id: LIVE-PERMISSION
        rule: A write that the user allows is made, and one that the user refuses is not.
        fix: Wait for the answer before the tool runs.
        section: "5.2, 9.5"
        gate: semantics
        profile: contract
        appliesTo: producer
      - id: LIVE-ENDING
        rule: A turn is reported as complete, cancelled or failed, as it was.
        fix: End a cancelled turn with the stop reason `cancelled`, and a failed one with an error.
        section: "5.2"
        gate: semantics
        profile: contract
        appliesTo: producer
      - id: LIVE-HISTORY
        rule: The replayed history holds every prompt, text and call of the scenario, in order.
        fix: Store what was shown, also of a turn that was cancelled or failed.
        section: "9.4"
        gate: semantics
        profile: contract
        appliesTo: producer
      - id: LIVE-STORED
        rule: The stored records hold every prompt, text and call of the scenario, in order.
        fix: Store text as it was shown, and do not trim it.
        section: "7.4"
        gate: semantics
        profile: contract
        appliesTo: producer
      - id: LIVE-EXPORT
        rule: The export of a played chat holds every text that the product stored of it.
        fix: Change visible text only where the export's policy asks for it.
        section: "10.10, ruling 14"
        gate: export
        profile: contract
        appliesTo: producer
      - id: LIVE-EXPORT-SECRET
        rule: An API key that a command really printed is not in the export.
        fix: Mask secrets in the results of tools too.
        section: "14.3, ruling 13"
        gate: export
        profile: contract
        appliesTo: producer
      - id: LIVE-EXPORT-HOME
        rule: The home folder that the product really runs in is not in the export.
        fix: Shorten paths in metadata, arguments and output.
        section: "10.3, ruling 13"
        gate: export
        profile: contract
        appliesTo: producer

  - name: The daemon
    source: HTTP and SSE on loopback
    mapping: Resumed streams, paged history and refusals
    consumers: [vscode]
    owner: producer
    requirements:
      - id: DAEMON-RESUME
        rule: A stream that is dropped and resumed from its cursor loses no event and repeats none.
        fix: Replay exactly the events after Last-Event-ID, then go on live.
        section: "9.3"
        gate: hosts
        profile: contract
        appliesTo: producer
      - id: DAEMON-PAGES
        rule: History that is read in small pages is the whole history, each part once.
        fix: Let a cursor name the place after the last item of its page.
        section: "9.3"
        gate: hosts
        profile: contract
        appliesTo: producer
      - id: DAEMON-RESTART
        rule: After a restart the session goes on, an old cursor hides no new event, and the history is whole.
        fix: Give each life of the daemon an epoch, and ignore a cursor of another.
        section: "9.3, ruling 9"
        gate: hosts
        profile: contract
        appliesTo: producer
      - id: DAEMON-LOOPBACK
        rule: By default the daemon listens on loopback alone, and refuses a foreign Host or Origin.
        fix: Bind 127.0.0.1, and compare both headers with it.
        section: "9.3"
        gate: hosts
        profile: contract
        appliesTo: producer
      - id: DAEMON-TOKEN
        rule: With a token set, no session, event, history or export is served without it.
        fix: Check the token before every route of a session.
        section: "9.3"
        gate: hosts
        profile: contract
        appliesTo: producer
      - id: DAEMON-WORKSPACE
        rule: A session is refused for a folder that is not the daemon's workspace.
        fix: Refuse an unknown cwd, and do not fall back to the primary workspace.
        section: "7.2, 9.3"
        gate: hosts
        profile: contract
        appliesTo: producer

  - name: The transcript component
    source: Blocks that are handed to the shipped component
    mapping: What Chromium shows in each render mode
    consumers: [web, vscode, html-export]
    owner: web-shell
    requirements:
      - id: SHELL-READONLY
        rule: In readonly mode messages are shown, thinking and results can be opened, and nothing can be typed or answered.
        fix: Render every block, and leave the composer and permission buttons to the host.
        section: "6"
        gate: semantics
        profile: contract
        appliesTo: producer
      - id: SHELL-DOCUMENT
        rule: In document mode all content is shown with no click, from typed previews and never from raw fields.
        fix: Expand everything in this mode, and read only preview and resultPreview.
        section: "6, 10.8"
        gate: semantics
        profile: contract
        appliesTo: producer
      - id: SHELL-WHOLE-DIFF
        rule: In readonly mode a written file is shown whole, even where its preview is cut.
        fix: Prefer the raw fields to preview.newText.
        section: "6, 11.2"
        gate: semantics
        profile: contract
        appliesTo: producer
      - id: SHELL-MODE-SWITCH
        rule: After a switch of mode the component shows what a fresh one shows.
        fix: Key caches and Mermaid's configuration by mode.
        section: "6, 11.2"
        gate: semantics
        profile: contract
        appliesTo: producer
