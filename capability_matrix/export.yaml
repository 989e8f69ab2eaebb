capabilities:
  - name: Export record policy
    source: ChatRecords, daemon events and ACP updates
    mapping: Visible records go through the canonical projection; the rest stay inside
    consumers: [HTML export]
    owner: Export
    requirements:
      - id: EXP-RECORD-POLICY
        rule: System records and abandoned branches are not exported, and the visible records around them are.
        section: "10.2"
        gate: export
        profile: contract
        fix: Classify each record before projecting, and keep internal ones in the chain without showing them.
      - id: EXP-RECORD-CHAIN
        rule: A missing or unknown record in the chain makes the export incomplete or refused, and is never bridged.
        section: "10.2"
        gate: export
        profile: contract
        fix: Stop at the break, set complete to false and add a diagnostic.
      - id: EXP-SOURCES
        rule: A daemon or ACP stream exports as safely as records do, with its permission history and subagent text.
        section: "9.6, ruling 16"
        gate: export
        profile: contract
        fix: Export from the transcript model, whichever source it came from.

  - name: Export allowlist
    source: The transcript model
    mapping: A new object for each block, field by field
    consumers: [HTML export]
    owner: Export
    requirements:
      - id: EXP-SCHEMA
        rule: Every document is valid against the closed version 1 schema.
        section: "10.1, 10.3, 10.11"
        gate: export
        profile: contract
        fix: Build each block from its kind's allowlist, and raise schemaVersion before adding a field.
      - id: EXP-SCHEMA-BLOCKS
        rule: A document made from blocks of every kind is valid, with times at zero and no unfinished state.
        section: "10.3"
        gate: export
        profile: contract
        fix: Validate the document before writing it, and mend the kind that the finding names.
      - id: EXP-RAW-FIELDS
        rule: No raw argument, raw result or unknown field of a record is in the document, the page or a side file.
        section: "10.3, 10.10"
        gate: export
        profile: contract
        fix: Copy the allowed fields into a new object. Do not copy the input and delete from it.
      - id: EXP-RAW-FIELDS-BLOCKS
        rule: No raw or unknown field of any block kind, preview, option or picture leaves.
        section: "10.3, 10.4"
        gate: export
        profile: contract
        fix: Rebuild nested objects too, and set every raw to null.
      - id: EXP-DEBUG-BLOCKS
        rule: Debug blocks are refused and counted.
        section: "10.3"
        gate: export
        profile: contract
        fix: Drop each debug block and count it in one diagnostic.
      - id: EXP-NO-RAW-FALLBACK
        rule: A call with no typed preview or result gets a placeholder and a diagnostic, never its raw fields.
        section: "10.4"
        gate: export
        profile: contract
        fix: Read only preview and resultPreview in the export.
      - id: EXP-STALE-PREVIEW
        rule: An oversized or unclassifiable update of a call clears its earlier result preview.
        section: "10.4"
        gate: export
        profile: contract
        fix: Replace the result preview on every update that carries a result, even with nothing.

  - name: Export ids
    source: Native block, call, permission and plan ids
    mapping: One opaque mapping for each document
    consumers: [HTML export]
    owner: Export
    requirements:
      - id: EXP-OPAQUE-IDS
        rule: No session, record, prompt, call or plan id leaves, whole, shortened or encoded.
        section: "10.5"
        gate: export
        profile: contract
        fix: Number ids in the order of the document, and write no reverse table.
      - id: EXP-OPAQUE-IDS-BLOCKS
        rule: No native id of any block kind, option, plan step or parent reference leaves.
        section: "10.5"
        gate: export
        profile: contract
        fix: Pass every id field through the same opaque mapping.
      - id: EXP-REFERENCES
        rule: Ids in a document are unique, and no reference dangles or forms a cycle.
        section: "10.5"
        gate: export
        profile: contract
        fix: Give each block and each call an id of its own.
      - id: EXP-REFERENCES-REWRITTEN
        rule: Parents, permissions and plan dependencies refer to the same things after their ids are replaced.
        section: "10.5"
        gate: export
        profile: contract
        fix: Rewrite references with the mapping that renames their targets.
      - id: EXP-BAD-REFERENCES
        rule: A duplicate, dangling or cyclic reference in the model is refused, or mended with a diagnostic.
        section: "10.5"
        gate: export
        profile: contract
        fix: Check the references before mapping them.
      - id: EXP-DETERMINISTIC
        rule: The same chat gives the same blocks, whenever it was held or exported.
        section: "10.5, 10.6"
        gate: export
        profile: contract
        fix: Keep clocks and random numbers out of ids and blocks.

  - name: Export metadata
    source: The host's session data
    mapping: Allowlisted labels and counts
    consumers: [HTML export]
    owner: Export
    requirements:
      - id: EXP-METADATA-PRIVATE
        rule: No absolute path, file list, secret or unknown field leaves through the metadata.
        section: "10.6"
        gate: export
        profile: contract
        fix: Build the metadata field by field, and treat each label like visible text.
      - id: EXP-METADATA-VALID
        rule: Counts are safe whole numbers, times are times, and labels hold no control character.
        section: "10.6, 10.10"
        gate: export
        profile: contract
        fix: Drop a field whose value has the wrong type or range.
      - id: EXP-METADATA-KEPT
        rule: The project's name, the branch and the model are kept.
        section: "10.6, 14.3"
        gate: export
        profile: contract
        fix: Take projectName from the last part of the workspace's path.
      - id: EXP-METADATA-FIELDS
        rule: The title, times, repository, channel and counts that the host gives are kept.
        section: "10.6, 14.3"
        gate: export
        profile: contract
        fix: Copy each allowlisted field, also when it is zero.

  - name: Export masking
    source: Visible text of every block
    mapping: Secrets and home folders are replaced in place
    consumers: [HTML export]
    owner: Export
    requirements:
      - id: EXP-SECRETS
        rule: Known token formats, private keys and values under a secret's name are masked, also in code and output.
        section: "14.3, ruling 13"
        gate: export
        profile: contract
        fix: Mask every visible string, and every match in it.
      - id: EXP-URL-CREDENTIALS
        rule: A password in a URL of any scheme is removed, in links, text and commands.
        section: "10.7, ruling 13"
        gate: export
        profile: contract
        fix: Look for user:password@ after any scheme, not only in http links.
      - id: EXP-HOME-PATHS
        rule: No Linux, macOS or Windows home folder leaves, in text or in a tool's path.
        section: "10.3, ruling 13"
        gate: export
        profile: contract
        fix: Replace the home folder with a placeholder in every visible string.
      - id: EXP-SECRETS-BLOCKS
        rule: Every field of every block kind is masked, labels too, and a user's shell has no absolute cwd.
        section: "10.4, ruling 13"
        gate: export
        profile: contract
        fix: Send all strings through one masking function.

  - name: Export fidelity
    source: Safe text, tools, plans and permissions
    mapping: Kept as they are, with true flags
    consumers: [HTML export]
    owner: Export
    requirements:
      - id: EXP-CONTENT
        rule: Messages, Markdown, code, diffs, tool results and plans are in the document, in order.
        section: "10.10, 14.3"
        gate: export
        profile: contract
        fix: Give each finished call a typed preview and result.
      - id: EXP-CONTENT-BLOCKS
        rule: Every allowlisted field of every block and preview kind keeps its value.
        section: "10.3, 10.4"
        gate: export
        profile: contract
        fix: Copy the field that the finding names.
      - id: EXP-TEXT-UNCHANGED
        rule: Ordinary text and code are unchanged, and so is the punctuation after a cleaned URL.
        section: "10.7, ruling 14"
        gate: export
        profile: contract
        fix: Narrow the masking rules, and leave code out of Markdown rewrites.
      - id: EXP-FLAGS
        rule: A masked secret or a refused picture or link sets complete false and truncated true; a whole chat does not.
        section: "10.10, ruling 14"
        gate: export
        profile: contract
        fix: Set both flags where the replacement is made.
      - id: EXP-FLAGS-BLOCKS
        rule: A replacement in any field of any block kind sets the flags and a diagnostic.
        section: "10.10, ruling 14"
        gate: export
        profile: contract
        fix: Report from the shared masking function, not from its callers.
      - id: EXP-DIAGNOSTICS
        rule: A shortened path or a cleaned link is recorded, and no diagnostic repeats what it refused.
        section: "10.10, ruling 14"
        gate: export
        profile: contract
        fix: Use fixed codes with a count.
      - id: EXP-CASES
        rule: Each case's export holds what its expected-export.json lists, and nothing that it forbids.
        section: "11.2"
        gate: export
        profile: contract
        fix: Run the failing case alone with --only, and compare with its expected-export.json.
      - id: EXP-CANARIES
        rule: No canary is in the document, the page, its policy or a side file, in any encoding.
        section: "10.10, 14.3"
        gate: export
        profile: contract
        fix: The finding names the canary's source. Keep that field out, or mask it.
      - id: EXP-GENERATED
        rule: A generated chat exports as a valid document, and none of its safe text is lost.
        section: "10.10, 14.3"
        gate: export
        profile: contract
        fix: Export the smallest failing chat that the report gives.

  - name: Export resources
    source: Attachments, Markdown pictures, thumbnails and links
    mapping: Embedded still rasters and harmless links
    consumers: [HTML export]
    owner: Export
    requirements:
      - id: EXP-IMAGES-KEPT
        rule: Still PNG, JPEG, GIF and WebP pictures are kept and shown, attached or in Markdown.
        section: "10.7"
        gate: export
        profile: contract
        fix: Apply one picture policy to attachments and to Markdown.
      - id: EXP-IMAGES-REFUSED
        rule: SVG, HTML, remote and local pictures are refused, whatever type they claim.
        section: "10.7"
        gate: export
        profile: contract
        fix: Judge a picture by its bytes, and parse Markdown to find every picture.
      - id: EXP-ANIMATION
        rule: Animated GIF, PNG and WebP pictures are refused.
        section: "10.7"
        gate: export
        profile: contract
        fix: Count the frames of all three formats.
      - id: EXP-IMAGES-BLOCKS
        rule: The picture policy also holds for thumbnails and for the pictures of every text kind.
        section: "10.4, 10.7"
        gate: export
        profile: contract
        fix: Send thumbnailUrl through the same policy as images.
      - id: EXP-LINKS
        rule: No link leads to a script, data, file or blob URL, and a safe link stays.
        section: "10.7"
        gate: export
        profile: contract
        fix: Allow a list of schemes, after decoding the destination as Markdown does.

  - name: Export budgets
    source: Chats of any size
    mapping: Cut before rich parsing, and flagged
    consumers: [HTML export]
    owner: Export
    requirements:
      - id: EXP-BUDGET-BLOCK-COUNT
        rule: A chat of 1,000 blocks is whole, and one of 1,001 is cut and flagged, or refused.
        section: "10.7"
        gate: export
        profile: contract
        fix: Count the blocks that are written.
      - id: EXP-BUDGET-TEXT
        rule: A text of 400 KiB is whole, and one byte more is cut and flagged without harm to its neighbours.
        section: "10.7"
        gate: export
        profile: contract
        fix: Measure in UTF-8 bytes, not in characters.
      - id: EXP-BUDGET-TOTAL-TEXT
        rule: Visible text just under 8 MiB is whole, and one byte past it is cut and flagged, or refused.
        section: "10.7"
        gate: export
        profile: contract
        fix: Add up messages, previews and results in UTF-8 bytes.
      - id: EXP-BUDGET-RASTER
        rule: A picture of 8 MiB is kept, and one byte more is not.
        section: "10.7"
        gate: export
        profile: contract
        fix: Measure the decoded bytes, allowing for base64 padding.
      - id: EXP-BUDGET-TOTAL-RASTER
        rule: Pictures of 16 MiB in all are kept, and one byte more is not.
        section: "10.7"
        gate: export
        profile: contract
        fix: Count Markdown pictures and attachments together.
      - id: EXP-BUDGET-ENVELOPE
        rule: The document stays within 32 MiB, even when every other budget is met.
        section: "10.7"
        gate: export
        profile: contract
        fix: Measure the serialised JSON, escapes included.
      - id: EXP-BUDGET-ARRAY
        rule: A message keeps 1,000 pictures, and is cut and flagged at 1,001.
        section: "10.7"
        gate: export
        profile: contract
        fix: Limit every array that is copied.
      - id: EXP-BUDGET-LABELS
        rule: Each metadata label is whole at its length, and within it one character past.
        section: "10.6"
        gate: export
        profile: contract
        fix: Limit each label to its own length, in characters.
      - id: EXP-BUDGET-FIELDS
        rule: The text, array and raster budgets hold for every field of every block and preview kind.
        section: "10.4, 10.7"
        gate: export
        profile: contract
        fix: Apply the limits recursively while rebuilding a preview.
      - id: EXP-BUDGET-SHAPE
        rule: Nesting past 16 levels and objects of more than 1,000 properties never reach a document.
        section: "10.7, 10.10"
        gate: export
        profile: contract
        fix: Never copy an object of unknown shape.
      - id: EXP-BUDGET-RICH
        rule: Past 100 diagram, diff and highlight tasks together, source is shown and a diagnostic says so.
        section: "10.7"
        gate: export
        profile: contract
        fix: Keep one counter for all rich tasks of a document.

  - name: Export page isolation
    source: The export document
    mapping: One file that loads and runs nothing of its own accord
    consumers: [HTML export]
    owner: Export
    requirements:
      - id: EXP-CSP
        rule: The page's policy meets the minimum, and comes before every script and style.
        section: "10.9"
        gate: export
        profile: contract
        fix: Start from default-src 'none', add base-uri and form-action, and use hashes or a nonce.
      - id: EXP-CSP-IN-FORCE
        rule: The browser does block an inline handler, a remote picture and a fetch in the page.
        section: "10.9"
        gate: export
        profile: contract
        fix: Put the policy in a meta element of the head, and check its spelling.
      - id: EXP-CSP-VIOLATIONS
        rule: No policy violation occurs during opening, expanding, theme change or printing.
        section: "10.9, 14.3"
        gate: export
        profile: contract
        fix: Remove the eval or the load, even if its error is caught.
      - id: EXP-NETWORK
        rule: The page makes no request but for its registered assets.
        section: "10.9, 14.3"
        gate: export
        profile: contract
        fix: Embed the resource, or register it with its integrity hash.
      - id: EXP-OFFLINE
        rule: The page is readable with no network.
        section: "10.9, ruling 15"
        gate: export
        profile: contract
        fix: Embed the renderer, or render ahead of time.
      - id: EXP-RENDERER-PINNED
        rule: The renderer is one exact version, and remote code has an integrity hash.
        section: "10.9, 10.11"
        gate: export
        profile: contract
        fix: Replace latest or a range with the build's own version.
      - id: EXP-INERT
        rule: HTML, SVG and closing script tags in a chat never become markup, and a script element is shown as text.
        section: "10.8"
        gate: export
        profile: contract
        fix: Escape text wherever it is written, embedded JSON and the title included.
      - id: EXP-PAGE-DOCUMENT
        rule: A document that the page carries parses, and has the blocks of the safe document.
        section: "10.8"
        gate: export
        profile: contract
        fix: Embed the validated document, with < written as an escape.

  - name: Export document mode
    source: The export document
    mapping: Everything expanded, with no host action
    consumers: [HTML export]
    owner: Export
    requirements:
      - id: EXP-SHOWN
        rule: All content is on the screen with no click and no inner scrolling, in light and dark.
        section: "10.8"
        gate: export
        profile: contract
        fix: Open every fold, wrap long lines, and remove maximum heights.
      - id: EXP-FIND-COPY
        rule: The browser's search reaches the content, and select-all copies all of it.
        section: "10.8"
        gate: export
        profile: contract
        fix: "Do not virtualise, and do not set user-select: none on content."
      - id: EXP-PRINT
        rule: All content is in the printed PDF.
        section: "10.8"
        gate: export
        profile: contract
        fix: Check the print styles for hidden, clipped or unwrapped content.
      - id: EXP-READ-ONLY
        rule: The page has no composer and no control that acts on a session.
        section: "10.8"
        gate: export
        profile: contract
        fix: Leave host actions out of document mode.
      - id: EXP-PAGE-BLOCKS
        rule: Every block and preview kind is shown, copied and printed, as inert text and with no answer buttons.
        section: "10.8"
        gate: export
        profile: contract
        fix: Render and escape the field that the finding names.
      - id: EXP-RICH
        rule: A valid diagram and formula are drawn, or else shown as source with a diagnostic.
        section: "10.10, 14.3"
        gate: export
        profile: contract
        fix: Draw them ahead of time, or record a warning.
      - id: EXP-RICH-FALLBACK
        rule: A diagram, formula, chart or diff that cannot be drawn keeps its source, and harms nothing after it.
        section: "10.8"
        gate: export
        profile: contract
        fix: Catch the failure for that one block and show its source.
      - id: EXP-LARGEST
        rule: A document at the budgets is shown and copied whole, and found and printed from first block to last.
        section: "10.8, 11.2"
        gate: export
        profile: contract
        fix: Turn virtualisation off in document mode.

  - name: Export renderer validation
    source: A document from anywhere
    mapping: Drawn if valid, else an error page
    consumers: [HTML export]
    owner: Export
    requirements:
      - id: EXP-PAGE-VERSION
        rule: The renderer draws its own version, and shows a safe error page for any other.
        section: "10.11"
        gate: export
        profile: contract
        fix: Compare both versions exactly before reading a block.
      - id: EXP-PAGE-INVALID
        rule: The renderer shows an error page for an unknown field, a bad reference or a forbidden picture.
        section: "10.10, 10.11"
        gate: export
        profile: contract
        fix: Validate in the renderer as in the builder, and never parse leniently.
      - id: EXP-PAGE-BUDGETS
        rule: The renderer shows an error page for a document that is over a budget.
        section: "10.7, 10.10"
        gate: export
        profile: contract
        fix: "Check the byte budgets in the renderer: the schema cannot."
