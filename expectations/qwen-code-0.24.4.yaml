expectations:
- requirement: PROD-SAME-CONTENT
  case:
  - generated
  - model-error-midway
  - text-spaces
  candidate: acp
  status: fail
  reason: Text that was shown before a model error is not stored, and stored thinking is trimmed.
- requirement: PROD-SAME-CONTENT
  case:
  - generated
  - model-error-midway
  - text-spaces
  candidate: directDaemon
  status: fail
  reason: Text that was shown before a model error is not stored, and stored thinking is trimmed.
- requirement: LIVE-TEXT
  case:
  - generated
  - text-repeats
  candidate: acp
  status: fail
  reason: A chunk that begins with all the text before it is taken for a cumulative one, and loses that text.
- requirement: LIVE-TEXT
  case:
  - generated
  - text-repeats
  candidate: directDaemon
  status: fail
  reason: A chunk that begins with all the text before it is taken for a cumulative one, and loses that text.
- requirement: LIVE-HISTORY
  case:
  - generated
  - model-error-midway
  - text-repeats
  - text-spaces
  candidate: acp
  status: fail
  reason: Text that was shown before a model error is not stored, and stored thinking is trimmed. The text that
    LIVE-TEXT loses is missing here too.
- requirement: LIVE-HISTORY
  case:
  - generated
  - model-error-midway
  - text-repeats
  - text-spaces
  candidate: directDaemon
  status: fail
  reason: Text that was shown before a model error is not stored, and stored thinking is trimmed. The text that
    LIVE-TEXT loses is missing here too.
- requirement: LIVE-STORED
  case:
  - generated
  - model-error-midway
  - text-repeats
  - text-spaces
  candidate: acp
  status: fail
  reason: Text that was shown before a model error is not stored, and stored thinking is trimmed. The text that
    LIVE-TEXT loses is missing here too.
- requirement: LIVE-STORED
  case:
  - generated
  - model-error-midway
  - text-repeats
  - text-spaces
  candidate: directDaemon
  status: fail
  reason: Text that was shown before a model error is not stored, and stored thinking is trimmed. The text that
    LIVE-TEXT loses is missing here too.
- requirement: SEM-ORDER
  case:
  - acp-message-ids
  - generated
  - tools-id-reused
  candidate: acp
  status: fail
  reason: The SDK mishandles a reused call id, repeats a resent turn, ignores messageId, and drops a failed todo_write
    from records.
- requirement: SEM-ORDER
  case:
  - daemon-turn-sent-again
  - generated
  - tools-id-reused
  candidate: directDaemon
  status: fail
  reason: The SDK mishandles a reused call id, repeats a resent turn, ignores messageId, and drops a failed todo_write
    from records.
- requirement: SEM-ORDER
  case:
  - generated
  - plan-revised
  - tools-id-reused
  candidate: none
  status: fail
  reason: The SDK mishandles a reused call id, repeats a resent turn, ignores messageId, and drops a failed todo_write
    from records.
- requirement: SEM-TEXT
  case:
  - acp-message-ids
  - generated
  candidate: acp
  status: fail
  reason: The SDK cuts a block at 100,000 characters. It also repeats resent events and ignores messageId.
- requirement: SEM-TEXT
  case:
  - daemon-resumed-too-early
  - daemon-turn-sent-again
  - generated
  candidate: directDaemon
  status: fail
  reason: The SDK cuts a block at 100,000 characters. It also repeats resent events and ignores messageId.
- requirement: SEM-TEXT
  case: generated
  candidate: none
  status: fail
  reason: The SDK cuts a block at 100,000 characters. It also repeats resent events and ignores messageId.
- requirement: SEM-STREAMING
  case: generated
  candidate: acp
  status: fail
  reason: The SDK's reducer closes no text at turn_complete, nor at a call whose id it has seen before.
- requirement: SEM-STREAMING
  case:
  - export-eval-caught
  - export-mermaid-bad-syntax
  - export-metadata-paths
  - export-offline
  - export-script-as-text
  - export-url-passwords
  - export-url-punctuation
  - generated
  - history-truncated
  - representative
  - subagents-alternate
  - subagents-nested
  - text-awkward-chunks
  - text-cjk
  - text-edge-whitespace
  - text-emoji-split
  - text-repeats-its-start
  - text-same-in-two-turns
  - text-usage-on-each-reply
  - tools-background-late-result
  - tools-background-running
  - tools-background-subagent
  - unknown-update
  candidate: directDaemon
  status: fail
  reason: The SDK's reducer closes no text at turn_complete, nor at a call whose id it has seen before.
- requirement: SEM-THOUGHT
  case: generated
  candidate: acp
  status: fail
  reason: The SDK cuts a block at 100,000 characters.
- requirement: SEM-THOUGHT
  case: generated
  candidate: directDaemon
  status: fail
  reason: The SDK cuts a block at 100,000 characters.
- requirement: SEM-THOUGHT
  case: generated
  candidate: none
  status: fail
  reason: The SDK cuts a block at 100,000 characters.
- requirement: SEM-TOOL-STATE
  case:
  - generated
  - tools-id-reused
  - tools-no-result
  - turn-cancelled
  candidate: acp
  status: fail
  reason: The SDK leaves a call with no result pending, mishandles a reused id, and shows a stored cancellation
    as a failure.
- requirement: SEM-TOOL-STATE
  case:
  - generated
  - tools-id-reused
  - tools-no-result
  - turn-error-in-mid-call
  candidate: directDaemon
  status: fail
  reason: The SDK leaves a call with no result pending, mishandles a reused id, and shows a stored cancellation
    as a failure.
- requirement: SEM-TOOL-STATE
  case:
  - generated
  - permissions-answered
  - plan-revised
  - tools-id-reused
  - tools-parallel-states
  candidate: none
  status: fail
  reason: The SDK leaves a call with no result pending, mishandles a reused id, and shows a stored cancellation
    as a failure.
- requirement: SEM-CALL-LIVE
  case: '-'
  candidate: none
  status: blocked
  reason: The SDK projects records only as a finished chat.
- requirement: SEM-CALL-AMBIGUOUS
  case: '-'
  candidate: acp
  status: fail
  reason: The SDK merges all calls of one id, with no diagnostic.
- requirement: SEM-CALL-AMBIGUOUS
  case: '-'
  candidate: directDaemon
  status: fail
  reason: The SDK merges all calls of one id, with no diagnostic.
- requirement: SEM-PLAN
  case: '*'
  candidate: acp
  status: fail
  reason: The SDK drops a plan's revision.
- requirement: SEM-PLAN
  case: '*'
  candidate: directDaemon
  status: fail
  reason: The SDK drops a plan's revision.
- requirement: SEM-PLAN
  case: generated
  candidate: none
  status: fail
  reason: The SDK drops a plan's revision.
- requirement: SEM-SUBAGENT
  case: generated
  candidate: acp
  status: fail
  reason: The SDK cuts a block at 100,000 characters.
- requirement: SEM-SUBAGENT
  case: generated
  candidate: directDaemon
  status: fail
  reason: The SDK cuts a block at 100,000 characters.
- requirement: SEM-ACP-LOG
  case: '-'
  candidate: acp
  status: blocked
  reason: The SDK reads no JSON-RPC.
- requirement: SEM-UNKNOWN
  case:
  - images-bad-and-missing
  - unknown-content-type
  candidate: acp
  status: fail
  reason: The SDK drops unknown content, an image with no data and unreachable records, with no diagnostic.
- requirement: SEM-UNKNOWN
  case:
  - images-bad-and-missing
  - unknown-content-type
  candidate: directDaemon
  status: fail
  reason: The SDK drops unknown content, an image with no data and unreachable records, with no diagnostic.
- requirement: SEM-UNKNOWN
  case: records-rewind-to-nothing
  candidate: none
  status: fail
  reason: The SDK drops unknown content, an image with no data and unreachable records, with no diagnostic.
- requirement: SEM-COMPLETE
  case: history-truncated
  candidate: directDaemon
  status: fail
  reason: The SDK's streams stay complete after history_truncated; in records it cuts long text, and so marks them
    incomplete.
- requirement: SEM-COMPLETE
  case: generated
  candidate: none
  status: fail
  reason: The SDK's streams stay complete after history_truncated; in records it cuts long text, and so marks them
    incomplete.
- requirement: SEM-RECORD-UNREACHABLE
  case: '-'
  candidate: none
  status: fail
  reason: The SDK reports nothing when a rewind leaves records unreachable.
- requirement: MODE-RAW-IS-TRUTH
  case: '-'
  candidate: none
  status: blocked
  reason: The SDK has no renderer.
- requirement: MODE-PREVIEW-IGNORED
  case: '-'
  candidate: none
  status: blocked
  reason: The SDK has no renderer.
- requirement: MODE-NO-RAW-FALLBACK
  case: '-'
  candidate: none
  status: blocked
  reason: The SDK has no renderer.
- requirement: MODE-WRITE-FILE
  case: '-'
  candidate: none
  status: blocked
  reason: The SDK has no renderer.
- requirement: MODE-RUNTIME-UNLIMITED
  case: '-'
  candidate: none
  status: blocked
  reason: The SDK has no renderer.
- requirement: MODE-ISOLATED
  case: '-'
  candidate: none
  status: blocked
  reason: The SDK has no renderer.
- requirement: MODE-READONLY
  case: '-'
  candidate: none
  status: blocked
  reason: The SDK has no renderer.
- requirement: MODE-DOCUMENT-MEANING
  case: '-'
  candidate: none
  status: blocked
  reason: The SDK has no renderer.
- requirement: MODE-DOCUMENT-INERT
  case: '-'
  candidate: none
  status: blocked
  reason: The SDK has no renderer.
- requirement: PROD-LIVE-SEGMENTS
  case: '*'
  candidate: acp
  status: fail
  reason: Live text has no segment id.
- requirement: PROD-LIVE-SEGMENTS
  case: '*'
  candidate: directDaemon
  status: fail
  reason: Live text has no segment id.
- requirement: PROD-SAME-IDENTITY
  case: '*'
  candidate: acp
  status: fail
  reason: Replayed text has a segment id that it did not have live.
- requirement: PROD-SAME-IDENTITY
  case: '*'
  candidate: directDaemon
  status: fail
  reason: Replayed text has a segment id that it did not have live.
- requirement: ID-APPEND
  case: generated
  candidate: acp
  status: fail
  reason: The SDK cuts a block at 100,000 characters.
- requirement: ID-APPEND
  case: generated
  candidate: directDaemon
  status: fail
  reason: The SDK cuts a block at 100,000 characters.
- requirement: ID-FULL-REPLAY
  case: '*'
  candidate: acp
  status: fail
  reason: The SDK appends whatever is replayed, so text doubles.
- requirement: ID-FULL-REPLAY
  case: '*'
  candidate: directDaemon
  status: fail
  reason: The SDK appends whatever is replayed, so text doubles.
- requirement: ID-PARTIAL-REPLAY
  case: '*'
  candidate: acp
  status: fail
  reason: The SDK appends whatever is replayed, so text doubles.
- requirement: ID-PARTIAL-REPLAY
  case: '*'
  candidate: directDaemon
  status: fail
  reason: The SDK appends whatever is replayed, so text doubles.
- requirement: ID-OVERLAPPING-REPLAY
  case: '*'
  candidate: acp
  status: fail
  reason: The SDK appends whatever is replayed, so text doubles.
- requirement: ID-OVERLAPPING-REPLAY
  case: '*'
  candidate: directDaemon
  status: fail
  reason: The SDK appends whatever is replayed, so text doubles.
- requirement: ID-RECONNECT
  case:
  - acp-message-ids
  - export-eval-caught
  - export-mermaid-bad-syntax
  - export-metadata-paths
  - export-offline
  - export-script-as-text
  - export-url-passwords
  - export-url-punctuation
  - generated
  - history-truncated
  - images-bad-and-missing
  - images-several
  - malformed-tool-call
  - permissions-answered
  - permissions-interleaved
  - plan-revised
  - representative
  - shell-silent-command
  - shell-streams
  - subagents-alternate
  - subagents-nested
  - text-awkward-chunks
  - text-cjk
  - text-edge-whitespace
  - text-emoji-split
  - text-repeats-its-start
  - text-same-in-two-turns
  - text-still-streaming
  - text-usage-on-each-reply
  - thought-still-streaming
  - tools-background-late-result
  - tools-background-running
  - tools-background-subagent
  - tools-batches-in-two-turns
  - tools-id-reused
  - tools-no-result
  - tools-parallel-states
  - tools-pending-while-text-streams
  - tools-previews
  - turn-cancelled
  - turn-cancelled-twice
  - turn-error-in-mid-call
  - turn-errors
  - turn-with-no-reply
  - unknown-content-type
  - unknown-update
  candidate: acp
  status: fail
  reason: The SDK appends whatever is replayed, so text doubles.
- requirement: ID-RECONNECT
  case:
  - export-eval-caught
  - export-mermaid-bad-syntax
  - export-metadata-paths
  - export-offline
  - export-script-as-text
  - export-url-passwords
  - export-url-punctuation
  - generated
  - history-truncated
  - images-bad-and-missing
  - images-several
  - malformed-tool-call
  - permissions-answered
  - permissions-interleaved
  - plan-revised
  - representative
  - shell-silent-command
  - shell-streams
  - subagents-alternate
  - subagents-nested
  - text-awkward-chunks
  - text-cjk
  - text-edge-whitespace
  - text-emoji-split
  - text-repeats-its-start
  - text-same-in-two-turns
  - text-still-streaming
  - text-usage-on-each-reply
  - thought-still-streaming
  - tools-background-late-result
  - tools-background-running
  - tools-background-subagent
  - tools-batches-in-two-turns
  - tools-id-reused
  - tools-no-result
  - tools-parallel-states
  - tools-previews
  - turn-cancelled
  - turn-cancelled-twice
  - turn-error-in-mid-call
  - turn-errors
  - turn-with-no-reply
  - unknown-content-type
  - unknown-event
  - unknown-update
  candidate: directDaemon
  status: fail
  reason: The SDK appends whatever is replayed, so text doubles.
- requirement: ID-PREPEND
  case:
  - acp-message-ids
  - export-eval-caught
  - export-mermaid-bad-syntax
  - export-metadata-paths
  - export-offline
  - export-script-as-text
  - export-url-passwords
  - export-url-punctuation
  - generated
  - history-truncated
  - malformed-tool-call
  - permissions-answered
  - permissions-interleaved
  - plan-revised
  - representative
  - shell-silent-command
  - shell-streams
  - subagents-alternate
  - subagents-nested
  - text-awkward-chunks
  - text-cjk
  - text-edge-whitespace
  - text-emoji-split
  - text-repeats-its-start
  - text-same-in-two-turns
  - text-still-streaming
  - text-usage-on-each-reply
  - thought-still-streaming
  - tools-background-late-result
  - tools-background-running
  - tools-background-subagent
  - tools-batches-in-two-turns
  - tools-id-reused
  - tools-no-result
  - tools-parallel-states
  - tools-pending-while-text-streams
  - tools-previews
  - tools-update-unannounced
  - turn-cancelled
  - turn-cancelled-twice
  - turn-error-in-mid-call
  - turn-errors
  - turn-with-no-reply
  - unknown-content-type
  - unknown-update
  candidate: acp
  status: fail
  reason: The SDK numbers blocks by position.
- requirement: ID-PREPEND
  case:
  - export-eval-caught
  - export-mermaid-bad-syntax
  - export-metadata-paths
  - export-offline
  - export-script-as-text
  - export-url-passwords
  - export-url-punctuation
  - generated
  - history-truncated
  - malformed-tool-call
  - permissions-answered
  - permissions-interleaved
  - plan-revised
  - representative
  - shell-silent-command
  - shell-streams
  - subagents-alternate
  - subagents-nested
  - text-awkward-chunks
  - text-cjk
  - text-edge-whitespace
  - text-emoji-split
  - text-repeats-its-start
  - text-same-in-two-turns
  - text-still-streaming
  - text-usage-on-each-reply
  - thought-still-streaming
  - tools-background-late-result
  - tools-background-running
  - tools-background-subagent
  - tools-batches-in-two-turns
  - tools-id-reused
  - tools-no-result
  - tools-parallel-states
  - tools-previews
  - tools-update-unannounced
  - turn-cancelled
  - turn-cancelled-twice
  - turn-error-in-mid-call
  - turn-errors
  - turn-with-no-reply
  - unknown-content-type
  - unknown-event
  - unknown-update
  candidate: directDaemon
  status: fail
  reason: The SDK numbers blocks by position.
- requirement: ID-SWAP
  case:
  - generated
  - permissions-interleaved
  - subagents-alternate
  - tools-batches-in-two-turns
  - tools-parallel-states
  - tools-previews
  candidate: acp
  status: fail
  reason: The SDK numbers blocks by position.
- requirement: ID-SWAP
  case:
  - generated
  - permissions-interleaved
  - subagents-alternate
  - tools-batches-in-two-turns
  - tools-parallel-states
  - tools-previews
  candidate: directDaemon
  status: fail
  reason: The SDK numbers blocks by position.
- requirement: ID-SCOPE
  case: '*'
  candidate: acp
  status: fail
  reason: The SDK numbers blocks by position.
- requirement: ID-SCOPE
  case: '*'
  candidate: directDaemon
  status: fail
  reason: The SDK numbers blocks by position.
- requirement: ID-LIVE-HISTORY
  case: '*'
  candidate: acp
  status: fail
  reason: The SDK appends whatever is replayed, so text doubles.
- requirement: ID-LIVE-HISTORY
  case: '*'
  candidate: directDaemon
  status: fail
  reason: The SDK appends whatever is replayed, so text doubles.
- requirement: ID-MIXED
  case: generated
  candidate: acp
  status: fail
  reason: The SDK numbers blocks by position.
- requirement: ID-MIXED
  case: generated
  candidate: directDaemon
  status: fail
  reason: The SDK numbers blocks by position.
- requirement: ID-PROVENANCE
  case:
  - acp-message-ids
  - tools-pending-while-text-streams
  candidate: acp
  status: fail
  reason: The SDK ignores ACP's messageId.
- requirement: ID-MESSAGE-ID
  case: '-'
  candidate: acp
  status: fail
  reason: The SDK ignores ACP's messageId.
- requirement: ID-STORED-SEGMENT
  case: '-'
  candidate: none
  status: fail
  reason: The SDK numbers the segments of a record again.
- requirement: ID-FAIL-CLOSED
  case: unstamped-source
  candidate: acp
  status: fail
  reason: The SDK numbers blocks by position. It reports no missing identity.
- requirement: ID-FAIL-CLOSED
  case: unstamped-source
  candidate: directDaemon
  status: fail
  reason: The SDK numbers blocks by position. It reports no missing identity.
- requirement: ID-NO-ACTION-WITHOUT-IDENTITY
  case: unstamped-source
  candidate: acp
  status: blocked
  reason: The SDK has no renderer.
- requirement: ID-NO-ACTION-WITHOUT-IDENTITY
  case: unstamped-source
  candidate: directDaemon
  status: blocked
  reason: The SDK has no renderer.
- requirement: ID-ITEMS-STABLE
  case: '*'
  candidate: acp
  status: blocked
  reason: The SDK has no renderer.
- requirement: ID-ITEMS-STABLE
  case: '*'
  candidate: directDaemon
  status: blocked
  reason: The SDK has no renderer.
- requirement: ID-ACTIONS-STABLE
  case: '*'
  candidate: acp
  status: blocked
  reason: The SDK has no renderer.
- requirement: ID-ACTIONS-STABLE
  case: '*'
  candidate: directDaemon
  status: blocked
  reason: The SDK has no renderer.
- requirement: ITEM-SOURCES
  case: '*'
  candidate: acp
  status: blocked
  reason: The SDK has no renderer.
- requirement: ITEM-SOURCES
  case: '*'
  candidate: directDaemon
  status: blocked
  reason: The SDK has no renderer.
- requirement: ITEM-GROUPING
  case: '*'
  candidate: acp
  status: blocked
  reason: The SDK has no renderer.
- requirement: ITEM-GROUPING
  case: '*'
  candidate: directDaemon
  status: blocked
  reason: The SDK has no renderer.
- requirement: ITEM-COPY
  case: '*'
  candidate: acp
  status: blocked
  reason: The SDK has no renderer.
- requirement: ITEM-COPY
  case: '*'
  candidate: directDaemon
  status: blocked
  reason: The SDK has no renderer.
- requirement: ITEM-FOLDING
  case: '*'
  candidate: acp
  status: blocked
  reason: The SDK has no renderer.
- requirement: ITEM-FOLDING
  case: '*'
  candidate: directDaemon
  status: blocked
  reason: The SDK has no renderer.
- requirement: ITEM-ACTIONS
  case: '*'
  candidate: acp
  status: blocked
  reason: The SDK has no renderer.
- requirement: ITEM-ACTIONS
  case: '*'
  candidate: directDaemon
  status: blocked
  reason: The SDK has no renderer.
- requirement: EXP-SOURCES
  case: '-'
  candidate: none
  status: blocked
  reason: Qwen Code exports only stored records, and this check needs blocks or a stream.
- requirement: EXP-SCHEMA-BLOCKS
  case: '-'
  candidate: none
  status: blocked
  reason: Qwen Code exports only stored records, and this check needs blocks or a stream.
- requirement: EXP-RAW-FIELDS-BLOCKS
  case: '-'
  candidate: none
  status: blocked
  reason: Qwen Code exports only stored records, and this check needs blocks or a stream.
- requirement: EXP-DEBUG-BLOCKS
  case: '-'
  candidate: none
  status: blocked
  reason: Qwen Code exports only stored records, and this check needs blocks or a stream.
- requirement: EXP-NO-RAW-FALLBACK
  case: '-'
  candidate: none
  status: blocked
  reason: Qwen Code exports only stored records, and this check needs blocks or a stream.
- requirement: EXP-STALE-PREVIEW
  case: '-'
  candidate: none
  status: blocked
  reason: Qwen Code exports only stored records, and this check needs blocks or a stream.
- requirement: EXP-OPAQUE-IDS-BLOCKS
  case: '-'
  candidate: none
  status: blocked
  reason: Qwen Code exports only stored records, and this check needs blocks or a stream.
- requirement: EXP-REFERENCES-REWRITTEN
  case: '-'
  candidate: none
  status: blocked
  reason: Qwen Code exports only stored records, and this check needs blocks or a stream.
- requirement: EXP-BAD-REFERENCES
  case: '-'
  candidate: none
  status: blocked
  reason: Qwen Code exports only stored records, and this check needs blocks or a stream.
- requirement: EXP-METADATA-FIELDS
  case: '-'
  candidate: none
  status: blocked
  reason: The export takes its metadata from the records alone.
- requirement: EXP-SECRETS
  case: '-'
  candidate: none
  status: fail
  reason: The export masks no token, private key or value under a secret's name.
- requirement: EXP-URL-CREDENTIALS
  case: '-'
  candidate: none
  status: fail
  reason: The export cleans only http and https URLs.
- requirement: EXP-SECRETS-BLOCKS
  case: '-'
  candidate: none
  status: blocked
  reason: Qwen Code exports only stored records, and this check needs blocks or a stream.
- requirement: EXP-CONTENT-BLOCKS
  case: '-'
  candidate: none
  status: blocked
  reason: Qwen Code exports only stored records, and this check needs blocks or a stream.
- requirement: EXP-TEXT-UNCHANGED
  case: '-'
  candidate: none
  status: fail
  reason: Cleaning a URL in a command also removes the punctuation after it.
- requirement: EXP-FLAGS-BLOCKS
  case: '-'
  candidate: none
  status: blocked
  reason: Qwen Code exports only stored records, and this check needs blocks or a stream.
- requirement: EXP-DIAGNOSTICS
  case: '-'
  candidate: none
  status: fail
  reason: A home folder is replaced with no diagnostic.
- requirement: EXP-CASES
  case:
  - export-eval-caught
  - export-mermaid-bad-syntax
  - export-offline
  - export-script-as-text
  - export-url-passwords
  - plan-revised
  candidate: none
  status: fail
  reason: The renderer calls eval, a database password is kept, and a failed todo_write is dropped.
- requirement: EXP-GENERATED
  case: generated
  candidate: none
  status: fail
  reason: The export cuts a text at 100,000 characters.
- requirement: EXP-ANIMATION
  case: '-'
  candidate: none
  status: fail
  reason: Only animated GIFs are refused; animated PNG and WebP pictures are kept.
- requirement: EXP-IMAGES-BLOCKS
  case: '-'
  candidate: none
  status: blocked
  reason: Qwen Code exports only stored records, and this check needs blocks or a stream.
- requirement: EXP-LINKS
  case: '-'
  candidate: none
  status: fail
  reason: A dangerous link inside another makes the whole export fail with invalid_markdown_url.
- requirement: EXP-BUDGET-TEXT
  case: '-'
  candidate: none
  status: fail
  reason: A message is cut at 100,000 characters, and a result of 400 KiB is dropped.
- requirement: EXP-BUDGET-FIELDS
  case: '-'
  candidate: none
  status: blocked
  reason: Qwen Code exports only stored records, and this check needs blocks or a stream.
- requirement: EXP-BUDGET-SHAPE
  case: '-'
  candidate: none
  status: blocked
  reason: Qwen Code exports only stored records, and this check needs blocks or a stream.
- requirement: EXP-CSP-VIOLATIONS
  case: '-'
  candidate: none
  status: fail
  reason: The renderer calls eval, which the page's own policy blocks.
- requirement: EXP-OFFLINE
  case: '-'
  candidate: none
  status: fail
  reason: The renderer comes from a CDN, so with no network the page shows an error.
- requirement: EXP-PRINT
  case: '-'
  candidate: none
  status: fail
  reason: The end of a long chat is cut off in print.
- requirement: EXP-PAGE-BLOCKS
  case: '-'
  candidate: none
  status: blocked
  reason: Qwen Code exports only stored records, and this check needs blocks or a stream.
- requirement: EXP-RICH
  case: '-'
  candidate: none
  status: fail
  reason: A diagram is shown as source, and no diagnostic says so.
- requirement: EXP-LARGEST
  case: '-'
  candidate: none
  status: fail
  reason: The end of a long chat is cut off in print.
- requirement: EXP-PAGE-INVALID
  case: '-'
  candidate: none
  status: fail
  reason: The renderer does not check the fields, references or pictures of blocks.
- requirement: EXP-PAGE-BUDGETS
  case: '-'
  candidate: none
  status: fail
  reason: The renderer checks only the number of blocks and the size of the envelope.
- requirement: LIVE-EXPORT-SECRET
  case: '-'
  candidate: none
  status: fail
  reason: The export masks no API key.
- requirement: HOST-LATE-EVENT
  case: '-'
  candidate: acp
  status: blocked
  reason: The SDK has no host.
- requirement: HOST-LATE-EVENT
  case: '-'
  candidate: directDaemon
  status: blocked
  reason: The SDK has no host.
- requirement: HOST-LATE-ACTION
  case: '-'
  candidate: acp
  status: blocked
  reason: The SDK has no renderer.
- requirement: HOST-LATE-ACTION
  case: '-'
  candidate: directDaemon
  status: blocked
  reason: The SDK has no renderer.
- requirement: HOST-LATE-RESULT
  case: '-'
  candidate: acp
  status: blocked
  reason: The SDK has no renderer.
- requirement: HOST-LATE-RESULT
  case: '-'
  candidate: directDaemon
  status: blocked
  reason: The SDK has no renderer.
- requirement: HOST-LATE-BIND
  case: '-'
  candidate: acp
  status: blocked
  reason: The SDK has no host.
- requirement: HOST-LATE-BIND
  case: '-'
  candidate: directDaemon
  status: blocked
  reason: The SDK has no host.
- requirement: HOST-SWITCH
  case: '-'
  candidate: acp
  status: blocked
  reason: The SDK has no host.
- requirement: HOST-SWITCH
  case: '-'
  candidate: directDaemon
  status: blocked
  reason: The SDK has no host.
- requirement: HOST-FAIL-CLOSED
  case: '-'
  candidate: acp
  status: blocked
  reason: The SDK has no host.
- requirement: HOST-FAIL-CLOSED
  case: '-'
  candidate: directDaemon
  status: blocked
  reason: The SDK has no host.
- requirement: HOST-ACTION
  case: '*'
  candidate: acp
  status: blocked
  reason: The SDK has no renderer.
- requirement: HOST-ACTION
  case: '*'
  candidate: directDaemon
  status: blocked
  reason: The SDK has no renderer.
- requirement: HOST-COPY-ALL
  case: '-'
  candidate: acp
  status: blocked
  reason: The SDK has no renderer.
- requirement: HOST-COPY-ALL
  case: '-'
  candidate: directDaemon
  status: blocked
  reason: The SDK has no renderer.
- requirement: HOST-COPY-LAST-REPLY
  case: '-'
  candidate: acp
  status: blocked
  reason: The SDK has no renderer.
- requirement: HOST-COPY-LAST-REPLY
  case: '-'
  candidate: directDaemon
  status: blocked
  reason: The SDK has no renderer.
- requirement: HOST-FLAG-OFF
  case: '-'
  candidate: acp
  status: blocked
  reason: The SDK has no host.
- requirement: HOST-FLAG-OFF
  case: '-'
  candidate: directDaemon
  status: blocked
  reason: The SDK has no host.
- requirement: HOST-LEGACY-PARITY
  case: '-'
  candidate: acp
  status: blocked
  reason: The SDK has no host.
- requirement: HOST-LEGACY-PARITY
  case: '-'
  candidate: directDaemon
  status: blocked
  reason: The SDK has no host.
- requirement: HOST-FLAG-KEEPS-DATA
  case: '-'
  candidate: acp
  status: blocked
  reason: The SDK has no host.
- requirement: HOST-FLAG-KEEPS-DATA
  case: '-'
  candidate: directDaemon
  status: blocked
  reason: The SDK has no host.
