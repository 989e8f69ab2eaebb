capabilities:
  - name: Producer provenance
    source: A recorded stream, or a running producer
    mapping: Segment ids on the wire
    consumers: [VS Code, HTML export]
    owner: Producer
    requirements:
      - id: PROD-LIVE-SEGMENTS
        rule: Every live chunk of text carries a segment id.
        section: "7.3, 7.4"
        gate: identity
        profile: contract
        appliesTo: producer
        fix: Stamp _meta.qwenTranscript.segmentId, or ACP's messageId, where the text is produced.
      - id: PROD-REPLAY-SEGMENTS
        rule: Every replayed chunk of text carries a segment id.
        section: "7.4"
        gate: identity
        profile: contract
        appliesTo: producer
        fix: Replay the id that was stored with the record.
      - id: PROD-SEGMENTS-APART
        rule: A segment id belongs to one kind and lane, and is not used again after its segment has ended.
        section: "7.4"
        gate: identity
        profile: contract
        appliesTo: producer
        fix: Start a new segment at each tool call, turn and change of kind.

  - name: Producer integrity
    source: A recorded stream or stored records
    mapping: Whole messages, ids and parents
    consumers: [VS Code, HTML export]
    owner: Producer
    requirements:
      - id: PROD-WELL-FORMED
        rule: Every line of a recording is a whole, well-formed message.
        section: "5.4"
        gate: semantics
        profile: contract
        appliesTo: producer
        fix: Write each message with one call, and flush it.
      - id: PROD-EVENT-IDS
        rule: Within one life of the daemon, no event is missing unannounced and no id is given twice.
        section: "7.1, ruling 9"
        gate: identity
        profile: contract
        appliesTo: producer
        fix: Number events in one place, and announce a truncated replay.
      - id: PROD-TOOL-CALLS
        rule: Every tool call has an id, and every update and subagent lane belongs to an announced call.
        section: "7.3"
        gate: identity
        profile: contract
        appliesTo: producer
        fix: Send tool_call before its updates, under the same toolCallId.
      - id: PROD-RECORD-CHAIN
        rule: Every stored record can be reached from the first through its parents.
        section: "10.2, ruling 12"
        gate: semantics
        profile: contract
        appliesTo: producer
        fix: Write a record before its children, and give a rewind its real parent.

  - name: Live and history
    source: A live recording and the history of the same session
    mapping: The same segments and calls
    consumers: [VS Code, HTML export]
    owner: Producer
    requirements:
      - id: PROD-SAME-IDENTITY
        rule: A text segment has the same id live and in the history.
        section: "7.4, 9.4"
        gate: identity
        profile: contract
        appliesTo: producer
        fix: Choose the id before the first chunk, and store it with the record.
      - id: PROD-SAME-CONTENT
        rule: The history holds the text and the tool calls of the live stream, each once.
        section: "9.4, ruling 8"
        gate: semantics
        profile: contract
        appliesTo: producer
        fix: Store what was sent, also for a turn that was cancelled or failed.
