capabilities:
  - name: Text
    source: Message and thought chunks; record parts
    mapping: user, assistant and thought blocks
    consumers: [web, desktop, vscode, export]
    owner: sdk
    requirements:
      - id: SEM-ORDER
        rule: A transcript has the blocks of its conversation, in order, and no others.
        fix: Start a block when its first content arrives, and make none for an empty chunk.
        section: "5.2"
        gate: semantics
        profile: contract
      - id: SEM-TEXT
        rule: Each prompt and reply shows exactly its chunks, joined, whatever they hold.
        fix: Append every chunk as it is; never trim it or compare it with earlier text.
        section: "5.2"
        gate: semantics
        profile: contract
      - id: SEM-STREAMING
        rule: Text is marked as streaming while it grows, and not once another block or the turn's end has followed.
        fix: Close open text on a turn's end, a cancellation and an error.
        section: "5.2"
        gate: semantics
        profile: contract
      - id: SEM-USAGE
        rule: Token usage stays on the reply that it belongs to.
        fix: Read usage from the empty chunk that carries it, and from a record's usageMetadata.
        section: "5.2"
        gate: semantics
        profile: contract
      - id: SEM-THOUGHT
        rule: Thinking is a block of its own, however it interleaves with the reply.
        fix: Key text by its kind as well as by its segment.
        section: "5.2"
        gate: semantics
        profile: contract
      - id: SEM-IMAGES
        rule: A message keeps all its images, with their data and MIME type.
        fix: Add image parts to the block of their segment, from records too.
        section: "5.2"
        gate: semantics
        profile: contract

  - name: Tools
    source: tool_call and tool_call_update; functionCall and functionResponse
    mapping: tool blocks with typed previews
    consumers: [web, desktop, vscode, export]
    owner: sdk
    requirements:
      - id: SEM-TOOL-STATE
        rule: Each call is one block in its true state; one with no result fails when its turn is over, unless it runs in the background.
        fix: Settle open calls at a turn's end, and treat an id that a later turn reuses as a new call.
        section: "5.2"
        gate: semantics
        profile: contract
      - id: SEM-TOOL-INPUT
        rule: A call and a permission keep their title, the tool's name and kind, and the raw input, whole.
        fix: Keep a field when an update does not carry it.
        section: "6"
        gate: semantics
        profile: contract
      - id: SEM-TOOL-PREVIEW
        rule: A call and a permission have the typed preview that their arguments call for.
        fix: Derive the preview from the latest arguments.
        section: "10.4"
        gate: semantics
        profile: contract
      - id: SEM-TOOL-RESULT
        rule: A finished call keeps its raw result, and has a typed preview of it.
        fix: Derive the result preview from the update that ends the call.
        section: "10.4"
        gate: semantics
        profile: contract
      - id: SEM-CALL-LIVE
        rule: A stored call with no result is failed in a finished chat, and pending in a live one until its result comes.
        fix: Fail dangling calls only when the chat is known to be over.
        section: "5.2"
        gate: semantics
        profile: contract
      - id: SEM-CALL-UNANNOUNCED
        rule: An update for a call that was never announced is no failure, and joins its call when older history arrives.
        fix: Keep the update as a block under its call's id.
        section: "7.1"
        gate: semantics
        profile: contract
      - id: SEM-CALL-REANNOUNCED
        rule: An unfinished call that is announced again is updated, not doubled.
        fix: Look for an unfinished call with that id first.
        section: "5.2"
        gate: semantics
        profile: contract
      - id: SEM-CALL-AMBIGUOUS
        rule: Two calls that nothing tells apart are never merged, and get a blocking diagnostic.
        fix: Start a new block when a finished call's id is announced again.
        section: "7.4"
        gate: semantics
        profile: contract

  - name: Plans
    source: plan updates; todo_write results
    mapping: tool blocks with a todo_list preview
    consumers: [web, desktop, vscode, export]
    owner: sdk
    requirements:
      - id: SEM-PLAN
        rule: A plan is a completed call that keeps its steps, states, priorities, dependencies, id and revision.
        fix: Read _meta.qwenTodo and _meta.qwenTodoPlan, and the stored todo_list.
        section: "5.2"
        gate: semantics
        profile: contract

  - name: Subagents
    source: _meta.parentToolCallId
    mapping: parentToolCallId and parentBlockId
    consumers: [web, desktop, vscode, export]
    owner: sdk
    requirements:
      - id: SEM-SUBAGENT
        rule: A subagent's text and calls stay under its own call, however lanes interleave.
        fix: Keep open text for each lane.
        section: "7.4"
        gate: semantics
        profile: contract
      - id: SEM-REFERENCES
        rule: Block ids are unique, and a nested call's parentBlockId is the id of its parent's block.
        fix: Fill in parent references after ids are given out.
        section: "5.1"
        gate: semantics
        profile: contract

  - name: Permission history
    source: permission events; session/request_permission
    mapping: permission blocks
    consumers: [web, desktop, vscode, export]
    owner: sdk
    requirements:
      - id: SEM-PERMISSION
        rule: A permission shows its call, its options, and whether it is pending, approved, rejected, cancelled, expired or resolved.
        fix: Read the meaning of an answer from the kind of the chosen option.
        section: "5.2"
        gate: semantics
        profile: contract
      - id: SEM-ACP-LOG
        rule: In ACP, prompts, permissions and turn ends are read from requests and their responses.
        fix: Pair a response with its request by id and by shape, since both sides count ids from 1.
        section: "9.4"
        gate: semantics
        profile: contract

  - name: Shell
    source: shell_output; user_shell events
    mapping: shell and user_shell blocks
    consumers: [web, desktop, vscode, export]
    owner: sdk
    requirements:
      - id: SEM-SHELL
        rule: Shell output keeps its text, its stream and, for a user's shell, its command and folder.
        fix: Join increments only within one segment and stream.
        section: "5.2"
        gate: semantics
        profile: contract

  - name: Status and completeness
    source: Turn, error and truncation events; unknown input
    mapping: status, error and prompt_cancelled blocks; diagnostics
    consumers: [web, desktop, vscode, export]
    owner: sdk
    requirements:
      - id: SEM-NOTICE
        rule: A cancellation, an error and a change of status each show once, with what caused them.
        fix: Several events may tell of one cancellation; key it by its prompt.
        section: "5.2"
        gate: semantics
        profile: contract
      - id: SEM-UNKNOWN
        rule: Input that cannot be shown gets a diagnostic or a fallback block, and its raw payload is shown nowhere.
        fix: Count it under a diagnostic code.
        section: "5.4"
        gate: semantics
        profile: contract
      - id: SEM-COMPLETE
        rule: A transcript is marked complete exactly when nothing of it is known to be missing.
        fix: Clear the flag on truncated history, and on nothing harmless.
        section: "5.4"
        gate: semantics
        profile: contract
      - id: SEM-DIAGNOSTICS
        rule: A diagnostic repeats no prompt, path or payload.
        fix: Report a code, a severity and a count, and nothing else.
        section: "5.4"
        gate: semantics
        profile: contract
      - id: SEM-SIDE-CHANNEL
        rule: State of the host makes no block and splits no text.
        fix: Ignore commands, modes and suggestions before they reach the reducer.
        section: "5.3"
        gate: semantics
        profile: contract
      - id: SEM-NO-CONTEXT
        rule: No block holds a scope key, a generation or a schema version.
        fix: Keep them in the adapter's context.
        section: "5.1"
        gate: semantics
        profile: contract

  - name: Stored records
    source: ChatRecords and their parent chain
    mapping: The blocks of one chain
    consumers: [web, export]
    owner: sdk
    requirements:
      - id: SEM-RECORD-CHAIN
        rule: Records are read along the parent chain, from the last one or from a named leaf.
        fix: Walk parentUuid; do not read the file from top to bottom.
        section: "9.6"
        gate: semantics
        profile: contract
      - id: SEM-RECORD-GAP
        rule: A broken chain is marked incomplete, and is never rejoined.
        fix: Stop at a missing parent or a cycle.
        section: "10.2"
        gate: semantics
        profile: contract
      - id: SEM-RECORD-UNREACHABLE
        rule: History that the chain cannot reach is reported.
        fix: Count the visible records that hang on no part of the chain.
        section: "5.4"
        gate: semantics
        profile: contract

  - name: Render modes
    source: Runtime blocks; the export document
    mapping: Render items
    consumers: [web, desktop, vscode, export]
    owner: web-shell
    requirements:
      - id: MODE-RAW-IS-TRUTH
        rule: Interactive and readonly modes show a call's rawInput, rawOutput and content, and a permission's toolCall.
        fix: Read raw fields first in the runtime adapter.
        section: "6"
        gate: semantics
        profile: contract
      - id: MODE-PREVIEW-IGNORED
        rule: Typed previews change nothing in interactive and readonly modes.
        fix: Read previews only in the document adapter.
        section: "6"
        gate: semantics
        profile: contract
      - id: MODE-NO-RAW-FALLBACK
        rule: Document mode never reads a raw field, even where a typed one is missing.
        fix: Show a placeholder.
        section: "6"
        gate: semantics
        profile: contract
      - id: MODE-WRITE-FILE
        rule: The turn's output for write_file is the whole content, not the cut preview.
        fix: Take the content from the call's arguments.
        section: "6"
        gate: semantics
        profile: contract
      - id: MODE-RUNTIME-UNLIMITED
        rule: Interactive and readonly modes have none of document mode's limits.
        fix: Pass the limits in as an option of document mode.
        section: "6"
        gate: semantics
        profile: contract
      - id: MODE-ISOLATED
        rule: Rendering in one mode changes nothing in another.
        fix: Keep configuration and caches apart for each mode.
        section: "6"
        gate: semantics
        profile: contract
      - id: MODE-READONLY
        rule: Readonly mode shows what interactive mode does, with no composer and no answer to a permission.
        fix: Leave input to the host.
        section: "2.1"
        gate: semantics
        profile: contract
      - id: MODE-DOCUMENT-MEANING
        rule: With no raw field, document mode still shows what each call, plan and permission was about.
        fix: Render every field of the typed previews.
        section: "14.1"
        gate: semantics
        profile: contract
      - id: MODE-DOCUMENT-INERT
        rule: Document mode is fully expanded, and has no host action, composer or virtualisation.
        fix: Turn them off in the mode's context.
        section: "10.8"
        gate: semantics
        profile: contract
