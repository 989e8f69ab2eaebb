capabilities:
  - name: Stable block identity
    source: Segment ids, call ids, request ids and event ids
    mapping: The stable projection
    consumers: [vscode]
    owner: sdk
    requirements:
      - id: ID-REPEAT
        rule: The same input gives the same ids, each time that it is reduced or shown.
        fix: Use no clock, random number or global counter in an id.
        section: "7.1"
        gate: identity
        profile: contract
      - id: ID-APPEND
        rule: A block keeps its id while messages are appended, and its text grows by exactly their chunks.
        fix: Use neither the text nor the last event in an id.
        section: "7.1"
        gate: identity
        profile: contract
      - id: ID-FULL-REPLAY
        rule: A replay of everything, over any part that came live, keeps every id and doubles nothing.
        fix: Drop event ids that were seen; in ACP, replace each replayed segment.
        section: "7.1"
        gate: identity
        profile: contract
      - id: ID-PARTIAL-REPLAY
        rule: A replay of some of the history changes nothing.
        fix: Replace only what the replay holds, and let no call fall back to pending.
        section: "7.1"
        gate: identity
        profile: contract
      - id: ID-OVERLAPPING-REPLAY
        rule: A replay that overlaps what is held adds only what is new, in its place.
        fix: Merge by event id or by segment, never by text.
        section: "7.1"
        gate: identity
        profile: contract
      - id: ID-RECONNECT
        rule: Reconnecting, more than once too, keeps every id and all text.
        fix: Keep the generation out of ids, and the seen event ids across a reconnect.
        section: "7.1"
        gate: identity
        profile: contract
      - id: ID-PREPEND
        rule: Loading older history in front of a tail, cut anywhere, keeps the tail's ids and joins what was cut.
        fix: Derive ids from scope, kind and source identity alone.
        section: "7.1"
        gate: identity
        profile: contract
      - id: ID-TIMESTAMPS
        rule: Timestamps affect neither ids nor order.
        fix: Derive ids from scope, kind and source identity alone.
        section: "7.1"
        gate: identity
        profile: contract
      - id: ID-SWAP
        rule: Independent events may change places without changing an id or any content.
        fix: Derive ids from scope, kind and source identity alone.
        section: "7.1"
        gate: identity
        profile: contract
      - id: ID-SCOPE
        rule: The same source in another scope gets other ids, and a return to a scope gets its old ones.
        fix: Put the scope key into every id.
        section: "7.2"
        gate: identity
        profile: contract
      - id: ID-LIVE-HISTORY
        rule: Live and stored text have one id, so history replayed over a live chat is neither doubled nor fused.
        fix: Key text by scope, kind, lane and segment id, and nothing else.
        section: "7.4"
        gate: identity
        profile: contract
      - id: ID-NOT-CONTENT
        rule: An id does not depend on what a block says.
        fix: Do not hash the text or the title.
        section: "3.2"
        gate: identity
        profile: contract
      - id: ID-NOT-CURSOR
        rule: The id of a segment, call or permission does not depend on event ids.
        fix: An event id gives only the order of transport.
        section: "7.3"
        gate: identity
        profile: contract
      - id: ID-MIXED
        rule: Any mix of append, prepend, replay, reconnect and scope switch keeps ids and text.
        fix: Look at the state that one operation leaves for the next.
        section: "7.1"
        gate: identity
        profile: contract
      - id: ID-EPOCH
        rule: When the daemon restarts and numbers events from 1 again, none is skipped and none lands on an old block.
        fix: Count event ids within their epoch.
        section: "7.3"
        gate: identity
        profile: contract
      - id: ID-SAME-CONTENT
        rule: The stable projection shows the same content as the default one.
        fix: Rewrite ids and references only.
        section: "7.4"
        gate: identity
        profile: contract
      - id: ID-REFERENCES
        rule: Stable ids are unique, and parent references are rewritten with them.
        fix: Put kind and lane into the id, and map parentBlockId as well.
        section: "7.4"
        gate: identity
        profile: contract

  - name: Source provenance
    source: _meta.qwenTranscript.segmentId, messageId and stored segment ids
    mapping: Provenance fields of a block; blocking diagnostics
    consumers: [vscode]
    owner: cli
    requirements:
      - id: ID-PROVENANCE
        rule: "Every block names its source: a segment, a call, a request, an event or a prompt."
        fix: Carry the source's id through the normaliser.
        section: "14.2"
        gate: identity
        profile: contract
      - id: ID-MESSAGE-ID
        rule: ACP's messageId serves as a segment id where none is stamped.
        fix: Fall back to messageId.
        section: "7.4"
        gate: identity
        profile: contract
      - id: ID-STORED-SEGMENT
        rule: Stored text names its record, and keeps its stored segment id.
        fix: Read each part's segmentId.
        section: "7.4"
        gate: identity
        profile: contract
      - id: ID-FAIL-CLOSED
        rule: Text with no source identity stays visible with a blocking diagnostic, and calls and permissions keep their ids.
        fix: Report the missing identity; do not guess one.
        section: "7.5"
        gate: identity
        profile: contract
      - id: ID-NO-ACTION-WITHOUT-IDENTITY
        rule: A block with no source identity offers no host action.
        fix: Offer actions only on stable ids.
        section: "14.2"
        gate: identity
        profile: contract
      - id: ID-NO-FALSE-ALARM
        rule: A whole stream with every identity gets no blocking diagnostic.
        fix: Keep severity error for what blocks the gate.
        section: "7.4"
        gate: identity
        profile: contract

  - name: Render items and actions
    source: Stable blocks
    mapping: Items with their sources, copy and action targets
    consumers: [vscode]
    owner: web-shell
    requirements:
      - id: ID-ITEMS-STABLE
        rule: An item keeps its id through every operation of the matrix, and shares it with no other scope.
        fix: Name a group after its batch, not after its first visible block.
        section: "8"
        gate: identity
        profile: contract
      - id: ID-ACTIONS-STABLE
        rule: An action keeps its target through every operation of the matrix, and shares it with no other scope.
        fix: Build targets from stable block ids.
        section: "8"
        gate: identity
        profile: contract
      - id: ITEM-SOURCES
        rule: Each block is the source of exactly one item, which names all its blocks and calls.
        fix: Keep every source id when blocks are merged or grouped.
        section: "8"
        gate: identity
        profile: contract
      - id: ITEM-GROUPING
        rule: No item groups blocks across a turn's boundary.
        fix: Group by a stable batch, or not at all.
        section: "8"
        gate: identity
        profile: contract
      - id: ITEM-COPY
        rule: An item's semantic copy holds all the text of its blocks.
        fix: Build the copy from the model, not from what is mounted.
        section: "8"
        gate: identity
        profile: contract
      - id: ITEM-FOLDING
        rule: Folding or expanding changes no item's id, copy or actions.
        fix: Keep the folded state out of the item's identity and copy.
        section: "8"
        gate: identity
        profile: contract
      - id: ITEM-ACTIONS
        rule: Messages can be copied, prompts edited and files opened, each through a target of its own item.
        fix: Offer an action for each block of a group.
        section: "8"
        gate: identity
        profile: contract
