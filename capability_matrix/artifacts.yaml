capabilities:
  - name: Capture
    source: A run's touched files and a provider's bytes
    mapping: Refs, snapshots and blobs
    consumers: [artifacts]
    owner: daemon
    requirements:
      - id: ART-IMAGE-KEPT
        rule: A turn's picture keeps its bytes through later overwrites and deletes.
        fix: Copy the bytes into a content-addressed store in each turn. Never reuse a snapshot by path, size or mtime.
        section: "4.2"
        gate: artifacts
        profile: contract
      - id: ART-PROVIDER-BYTES
        rule: A generated picture's snapshot holds the provider's bytes, whatever becomes of the file.
        fix: Capture at the write, from memory, and reuse that snapshot at the end of the run.
        section: "5.1"
        gate: artifacts
        profile: contract
      - id: ART-TURN-END
        rule: Originals are ready when the turn ends.
        fix: Await the capture before the terminal event.
        section: "5.1"
        gate: artifacts
        profile: contract
      - id: ART-INTENT-FIRST
        rule: The ref is written before the bytes, and is pending until they are committed.
        fix: Write the ref and the pending row in one transaction, and set ready last.
        section: "5.2"
        gate: artifacts
        profile: contract
      - id: ART-SOURCE-CHANGED
        rule: A source that changes after the intent never gives its new bytes.
        fix: Compare more than size and mtime, such as a digest or the inode's change time, and fail as source_changed.
        section: "12.1"
        gate: artifacts
        profile: contract
      - id: ART-TORN-READ
        rule: A source that changes during the copy never gives a mixture.
        fix: Check the fingerprint again after the last byte.
        section: "5.2"
        gate: artifacts
        profile: contract
      - id: ART-DEDUPE
        rule: Equal bytes share one blob, which outlives all but the last of their messages.
        fix: File blobs by digest alone.
        section: "12.1"
        gate: artifacts
        profile: contract
      - id: ART-KIND-POLICY
        rule: Only images and sketches keep their bytes, by either way in, and audio gets no snapshot.
        fix: Enforce the policy where all captures meet, not in each caller.
        section: "15.5"
        gate: artifacts
        profile: contract
      - id: ART-NAMES
        rule: A ref's label is its whole path at capture, whatever signs that holds.
        fix: Key refs by the full path, and escape it only where it enters a URL.
        section: "3.2"
        gate: artifacts
        profile: contract
      - id: ART-LINEAGE
        rule: A snapshot names its project, run, media task and workspace artifact.
        fix: Make a row for each capture, even when its blob is shared.
        section: "12.2"
        gate: artifacts
        profile: contract
      - id: ART-HTML-VERSION
        rule: An HTML ref names the version that its own turn made.
        fix: Fill in the version for this run's refs only.
        section: "3.2"
        gate: artifacts
        profile: contract
      - id: ART-RACE-CAPTURES
        rule: Captures that overlap all end ready with their own bytes.
        fix: Give each capture its own temp file, made exclusively.
        section: "5.2"
        gate: artifacts
        profile: contract
  - name: Latest file
    source: The workspace
    mapping: Workspace artifacts
    consumers: [artifacts]
    owner: daemon
    requirements:
      - id: ART-LATEST-OVERWRITE
        rule: After overwrites, every turn's ref resolves to the file as it is now.
        fix: Keep one id for the file, and refresh its digest and size.
        section: "3.1"
        gate: artifacts
        profile: contract
      - id: ART-LATEST-RENAME
        rule: The id follows a rename of the file or its folder, and the label stays.
        fix: Move every path under the folder, and none that only begins like it.
        section: "5.4"
        gate: artifacts
        profile: contract
      - id: ART-TOMBSTONE
        rule: A deleted file leaves a tombstone, and a new file of its name gets a new id.
        fix: Clear the path on delete, and never revive the row.
        section: "3.1"
        gate: artifacts
        profile: contract
  - name: Routes
    source: Stored refs and snapshots
    mapping: HTTP bodies, headers and command output
    consumers: [artifacts]
    owner: daemon
    requirements:
      - id: ART-WIRE
        rule: JSON bodies match artifact-wire.schema.json, and are not cached.
        fix: Leave absent fields out, drop openPolicy, and name a snapshot only when it is ready.
        section: "9.1"
        gate: artifacts
        profile: contract
      - id: ART-METADATA
        rule: A snapshot's metadata describes what was captured, not the live file.
        fix: Read it from the snapshot's own row.
        section: "3.2"
        gate: artifacts
        profile: contract
      - id: ART-HEADERS
        rule: Snapshot bytes have their type, length, digest as ETag, nosniff and private immutable caching.
        fix: Set all five headers on both byte routes.
        section: "9.2"
        gate: artifacts
        profile: contract
      - id: ART-REVALIDATE
        rule: If-None-Match gives 304 for the snapshot's ETag and for no other.
        fix: Compare the header's value with the digest.
        section: "9.2"
        gate: artifacts
        profile: contract
      - id: ART-DISPOSITION
        rule: Raster images are inline and SVG is an attachment.
        fix: Allow inline by a list of types, and take the type from the snapshot, not the shared blob.
        section: "9.2"
        gate: artifacts
        profile: contract
      - id: ART-ERRORS
        rule: What is unknown or not ready answers 404 with the contract's error code.
        fix: Serve bytes of ready snapshots only, and answer with the error body.
        section: "9.2"
        gate: artifacts
        profile: contract
      - id: ART-CLI
        rule: list, inspect and export agree with the HTTP API, and list needs only the project.
        fix: Print the API's body, and write its bytes unchanged.
        section: "9.3"
        gate: artifacts
        profile: contract
  - name: Authority
    source: A caller's credentials and a workspace's bounds
    mapping: Refusals
    consumers: [artifacts]
    owner: daemon
    requirements:
      - id: ART-AUTHORITY
        rule: Only a project's present members can read any of its routes.
        fix: Check authority first on every route, before a 304 too.
        section: "9.2"
        gate: artifacts
        profile: contract
      - id: ART-PROJECT-SCOPE
        rule: An id is found only under its own project.
        fix: Put the route's project into every look-up.
        section: "9.2"
        gate: artifacts
        profile: contract
      - id: ART-TRAVERSAL
        rule: No path in a URL or a page leads out of the workspace.
        fix: Refuse dot segments and absolute paths after decoding, and compare whole path segments.
        section: "11"
        gate: artifacts
        profile: contract
      - id: ART-SYMLINK
        rule: No symbolic link leads a route, a capture or a cover out of the workspace.
        fix: Follow no link in any segment of a path.
        section: "11"
        gate: artifacts
        profile: contract
      - id: ART-ORIGIN
        rule: A user's HTML or SVG never runs with the app's origin.
        fix: Sandbox frames without allow-same-origin, and send a CSP sandbox with live files.
        section: "9.2"
        gate: artifacts
        profile: contract
  - name: Damage and crashes
    source: Blobs, temp files and pending rows
    mapping: Honest states
    consumers: [artifacts]
    owner: daemon
    requirements:
      - id: ART-VERIFIED-READ
        rule: A blob that is damaged or missing is refused with 410, never served.
        fix: Verify the digest, not just the size, on every read.
        section: "11"
        gate: artifacts
        profile: contract
      - id: ART-REPAIR
        rule: Capturing the same bytes again repairs a damaged blob.
        fix: "Do not trust a file for being there: verify it or replace it."
        section: "5.2"
        gate: artifacts
        profile: contract
      - id: ART-DAMAGE-RECORDED
        rule: Maintenance fails the snapshots of a damaged or missing blob, and no others.
        fix: Verify each blob's digest in the reconciler.
        section: "5.3"
        gate: artifacts
        profile: contract
      - id: ART-DISK-FULL
        rule: A full disk fails that snapshot, and harms neither the turn nor older snapshots.
        fix: Treat a failed write as a failed capture, and install nothing.
        section: "7.1"
        gate: artifacts
        profile: contract
      - id: ART-CRASH-INTENT
        rule: After a kill at the intent, a restart captures the unchanged source.
        fix: Store the source's fingerprint with the intent, and reconcile at the start.
        section: "5.3"
        gate: artifacts
        profile: contract
      - id: ART-CRASH-CHANGED
        rule: After a kill, a restart never captures a source that has changed.
        fix: Recapture only when the fingerprint proves the bytes, and otherwise fail.
        section: "5.3"
        gate: artifacts
        profile: contract
      - id: ART-CRASH-TEMP
        rule: After a kill with the temp file whole, a restart commits it.
        fix: Record the digest with the pending row, and look for its temp file.
        section: "5.3"
        gate: artifacts
        profile: contract
      - id: ART-CRASH-INSTALL
        rule: After a kill with the blob installed, a restart commits it.
        fix: Look for the recorded digest among the blobs too.
        section: "5.3"
        gate: artifacts
        profile: contract
      - id: ART-CRASH-READY
        rule: A snapshot that was ready survives a kill, once.
        fix: Commit before reporting ready, and leave ready rows alone at the start.
        section: "12.2"
        gate: artifacts
        profile: contract
      - id: ART-CRASH-COVER
        rule: A cover that a kill cut short neither stays pending nor shows a later file.
        fix: Fail it as interrupted, unless its frozen input survived.
        section: "6.3"
        gate: artifacts
        profile: contract
      - id: ART-CRASH-RANDOM
        rule: Kills at random moments lose no ready snapshot, serve no wrong byte and leave nothing pending.
        fix: Make each step of a capture durable before the next, and reconcile every pending row.
        section: "12.2"
        gate: artifacts
        profile: contract
      - id: ART-RACE-RECONCILE
        rule: The reconciler does not harm a capture that is in flight.
        fix: Skip the pending rows that this process is working on.
        section: "5.3"
        gate: artifacts
        profile: contract
  - name: Garbage collection
    source: References and the clock
    mapping: Blobs and rows that stay or go
    consumers: [artifacts]
    owner: daemon
    requirements:
      - id: ART-FORK
        rule: A fork shares its snapshots, and either side outlives the other.
        fix: Copy the refs, and count references from all of them.
        section: "5.4"
        gate: artifacts
        profile: contract
      - id: ART-CASCADE
        rule: Deleting a message, conversation or project removes its refs, and GC then its snapshots and blobs.
        fix: Cascade the refs, and sweep rows and blobs that none holds.
        section: "5.4"
        gate: artifacts
        profile: contract
      - id: ART-GC-REPORT-ONLY
        rule: By default GC reports what it could collect and deletes nothing.
        fix: Delete only when chatSnapshotGc is on.
        section: "7.2"
        gate: artifacts
        profile: contract
      - id: ART-GC-GRACE
        rule: A blob is kept for 24 hours after it loses its last reference.
        fix: Count the grace from that loss, not from the blob's creation.
        section: "7.2"
        gate: artifacts
        profile: contract
      - id: ART-GC-KEEPS
        rule: GC keeps covers, snapshots of deleted files, and blobs that another project holds.
        fix: Mark the content and thumbnail digests of every referenced snapshot.
        section: "7.2"
        gate: artifacts
        profile: contract
      - id: ART-GC-REACH
        rule: GC reaches a dead blob behind 1,000 live ones.
        fix: Limit the batch after filtering, or resume from a cursor.
        section: "7.2"
        gate: artifacts
        profile: contract
      - id: ART-GC-ORPHAN
        rule: A blob file that no row knows is collected after its grace.
        fix: Scan the folder as well as the table.
        section: "5.3"
        gate: artifacts
        profile: contract
      - id: ART-GC-TEMP
        rule: An unclaimed temp file is removed after one hour, and not before.
        fix: Compare its age with the temp grace in each pass.
        section: "5.3"
        gate: artifacts
        profile: contract
      - id: ART-RACE-GC
        rule: A capture that races GC over the same bytes ends ready and readable.
        fix: Mark pending captures, and look again just before each delete.
        section: "7.2"
        gate: artifacts
        profile: contract
      - id: ART-PASS-ORDER
        rule: A maintenance pass reconciles before it sweeps.
        fix: Run both in one function, in that order.
        section: "5.3"
        gate: artifacts
        profile: contract
      - id: ART-TICK-OVERLAP
        rule: A tick that meets a running pass is skipped and counted.
        fix: Neither queue it nor run it, and add one to overlappedTicks.
        section: "5.3"
        gate: artifacts
        profile: contract
      - id: ART-TICK-PERIOD
        rule: With a period set, maintenance runs again and again.
        fix: Run the pass of the start from a timer too.
        section: "5.3"
        gate: artifacts
        profile: contract
      - id: ART-STOP-WAITS
        rule: A stop waits for the running pass.
        fix: Await the pass before closing the database.
        section: "5.3"
        gate: artifacts
        profile: contract
  - name: Budgets
    source: Sizes and quotas
    mapping: Failed snapshots
    consumers: [artifacts]
    owner: daemon
    requirements:
      - id: ART-SIZE-LIMIT
        rule: An original or cover past its own limit fails as too_large, and one at the limit is kept.
        fix: Count the bytes as they are stored, by either way in.
        section: "7.1"
        gate: artifacts
        profile: contract
      - id: ART-QUOTA-PROJECT
        rule: A capture past the project's quota fails as quota_exceeded, and evicts nothing that is referenced.
        fix: Add the new size to the project's distinct blobs before the install.
        section: "7.1"
        gate: artifacts
        profile: contract
      - id: ART-QUOTA-STORE
        rule: A capture past the store's quota fails as quota_exceeded, in any project.
        fix: Check the total of all projects too.
        section: "7.1"
        gate: artifacts
        profile: contract
      - id: ART-QUOTA-SOFT
        rule: Near a quota, unreferenced bytes are cleared to make room.
        fix: Sweep before refusing, when GC may delete.
        section: "7.1"
        gate: artifacts
        profile: contract
  - name: Covers
    source: HTML files and videos
    mapping: Still pictures
    consumers: [artifacts]
    owner: renderer
    requirements:
      - id: ART-COVER-KEPT
        rule: An HTML cover shows its own turn's page for ever.
        fix: Render a frozen copy in each turn. Never reuse a cover by path or by the entry's digest.
        section: "4.1"
        gate: artifacts
        profile: contract
      - id: ART-COVER-DEPENDENCIES
        rule: A cover shows the page's local pictures, scripts and nested style sheets.
        fix: Inline each dependency, resolved against the file that names it.
        section: "6.3"
        gate: artifacts
        profile: contract
      - id: ART-COVER-INCOMPLETE
        rule: A page with a missing local dependency gets no cover.
        fix: Fail as dependencies_incomplete.
        section: "6.3"
        gate: artifacts
        profile: contract
      - id: ART-COVER-RECHECK
        rule: A change to the entry or a dependency during the freeze voids the cover.
        fix: Check every fingerprint again at the end of the freeze.
        section: "6.3"
        gate: artifacts
        profile: contract
      - id: ART-COVER-FROZEN
        rule: A late render cannot see the workspace.
        fix: Give the renderer one document and no base URL.
        section: "6.3"
        gate: artifacts
        profile: contract
      - id: ART-COVER-ASYNC
        rule: The turn ends without waiting for the render, and the ref is pending meanwhile.
        fix: Await the freeze only.
        section: "6.3"
        gate: artifacts
        profile: contract
      - id: ART-COVER-VIEWPORT
        rule: A cover is the top 1440 x 900 of the page, at any scale.
        fix: Scroll to the top, and clip to the viewport.
        section: "6.2"
        gate: artifacts
        profile: contract
      - id: ART-COVER-STILL
        rule: In a cover, animations and transitions are finished and reduced motion is on.
        fix: Finish all animations, and emulate prefers-reduced-motion.
        section: "6.2"
        gate: artifacts
        profile: contract
      - id: ART-COVER-OFFLINE
        rule: Making a cover opens no connection that the page asks for.
        fix: Block requests, sockets, preconnects and WebRTC, to loopback too.
        section: "11"
        gate: artifacts
        profile: contract
      - id: ART-COVER-TIMEOUT
        rule: A page that hangs fails as timeout.
        fix: Give the whole render one deadline, kept outside the page.
        section: "6.2"
        gate: artifacts
        profile: contract
      - id: ART-COVER-NO-RENDERER
        rule: Without a renderer a cover fails as renderer_unavailable, and nothing stands in for it.
        fix: Record the failure, and store no placeholder.
        section: "6.4"
        gate: artifacts
        profile: contract
      - id: ART-COVERS-PER-RUN
        rule: Each run gets up to 8 HTML covers and 4 video frames, and a ref for every file.
        fix: Count for each run and each kind.
        section: "15.5.1"
        gate: artifacts
        profile: contract
      - id: ART-FRAME-FIRST
        rule: A video's face is a JPEG of its first frame, ready when the turn ends.
        fix: Decode frame zero within the turn, and store it as the thumbnail.
        section: "15.5.1"
        gate: artifacts
        profile: contract
      - id: ART-FRAME-CHANGED
        rule: A video that changes around the taking of its frame fails as source_changed.
        fix: Check the fingerprint before and after.
        section: "15.5.1"
        gate: artifacts
        profile: contract
      - id: ART-FRAME-FAILURE
        rule: A video that gives no frame in time fails that snapshot alone.
        fix: Check the decoder's exit status, and end it at the deadline.
        section: "15.5.1"
        gate: artifacts
        profile: contract
  - name: Rollout
    source: Flags and messages from before snapshots
    mapping: Refs, producedFiles and events
    consumers: [artifacts]
    owner: daemon
    requirements:
      - id: ART-RESTART
        rule: Restarts, and the migration that each runs, change no data.
        fix: Make the migration additive and repeatable.
        section: "10.1"
        gate: artifacts
        profile: contract
      - id: ART-PRODUCED-FILES
        rule: Every turn still writes producedFiles.
        fix: Write it beside the refs, whatever the flags say.
        section: "10.1"
        gate: artifacts
        profile: contract
      - id: ART-NO-BACKFILL
        rule: A message from before snapshots never gets one.
        fix: Report legacy_unavailable, and copy nothing.
        section: "8"
        gate: artifacts
        profile: contract
      - id: ART-FLAG-WRITE
        rule: chatArtifactRefsWrite stops new refs and snapshots, and loses no old one.
        fix: Check the flag on both ways in.
        section: "10.2"
        gate: artifacts
        profile: contract
      - id: ART-FLAG-READ
        rule: chatArtifactSnapshotsRead makes cards live again, and capture goes on.
        fix: Check the flag where cards are built.
        section: "10.2"
        gate: artifacts
        profile: contract
      - id: ART-FLAG-COVERS
        rule: htmlChatThumbnailCapture stops HTML covers and nothing else.
        fix: Skip the cover, and still write the ref.
        section: "10.2"
        gate: artifacts
        profile: contract
      - id: ART-TELEMETRY
        rule: Each turn with artifacts sends one capture event with true counts, and other turns none.
        fix: Count the turn's refs at its end.
        section: "10.3"
        gate: artifacts
        profile: contract
      - id: ART-TELEMETRY-CHANGED
        rule: A changed source counts in source_changed_count and in failed_count.
        fix: Count it in both, and no other failure in the first.
        section: "10.3"
        gate: artifacts
        profile: contract
      - id: ART-TELEMETRY-PRIVATE
        rule: No event holds content, a path or a credential.
        fix: Send counts and ids only.
        section: "10.3"
        gate: artifacts
        profile: contract
  - name: Cards
    source: Refs
    mapping: Pixels in Chromium
    consumers: [artifacts]
    owner: web
    requirements:
      - id: ART-CARD-FACE
        rule: A ready card shows its own turn's snapshot.
        fix: Draw snapshotUrl or thumbnailUrl, never the live file.
        section: "9.4"
        gate: artifacts
        profile: contract
      - id: ART-CARD-CLICK
        rule: A click opens the latest file, not the snapshot, a cached copy or the file at the old path.
        fix: Resolve workspaceArtifactId at each click, and bypass caches.
        section: "9.4"
        gate: artifacts
        profile: contract
      - id: ART-CARD-DELETED
        rule: A click on a deleted file's card says so, and opens no other file.
        fix: Show a message for a tombstone.
        section: "5.4"
        gate: artifacts
        profile: contract
      - id: ART-CARD-FALLBACK
        rule: A card whose snapshot failed shows the live file, with no placeholder or error text.
        fix: Treat every state but ready alike.
        section: "6.4"
        gate: artifacts
        profile: contract
      - id: ART-CARD-LEGACY
        rule: A card from before snapshots is live, and a deleted file has none.
        fix: Build these cards from producedFiles, less the files that are gone.
        section: "8"
        gate: artifacts
        profile: contract
      - id: ART-CARD-STEADY
        rule: A pending card turns ready without a reload, and neither moves nor changes size.
        fix: Give the frame a size that does not depend on its face.
        section: "12.3"
        gate: artifacts
        profile: contract
      - id: ART-CARD-STATIC
        rule: 100 ready HTML cards hold no live frame.
        fix: Draw an img, and mount no iframe beside or under it.
        section: "12.3"
        gate: artifacts
        profile: contract
      - id: ART-CARD-VIDEO
        rule: A video card is a video element with its turn's frame as the poster.
        fix: Set poster to thumbnailUrl.
        section: "15.5.1"
        gate: artifacts
        profile: contract
      - id: ART-CARD-AUDIO
        rule: An audio file has no card.
        fix: Leave audio out where cards are built.
        section: "15.5"
        gate: artifacts
        profile: contract
      - id: ART-CARD-LABEL
        rule: A file's name stays text, in the page and in URLs.
        fix: Set it as text, and encode each path segment.
        section: "11"
        gate: artifacts
        profile: contract
      - id: ART-CARD-ELSEWHERE
        rule: A snapshot that is not on this device never falls back to someone else's latest file.
        fix: Say that the snapshot is unavailable on this device.
        section: "5.4"
        gate: artifacts
        profile: contract
  - name: Random stories
    source: Seeded sequences of turns, edits, forks, deletes and passes
    mapping: A plain model
    consumers: [artifacts]
    owner: daemon
    requirements:
      - id: ART-MODEL-FACE
        rule: In any sequence of operations, a ready snapshot's bytes never change.
        fix: Replay the story in the message, and see which step touches the snapshot.
        section: "1"
        gate: artifacts
        profile: contract
      - id: ART-MODEL-CLICK
        rule: In any sequence of operations, a ref resolves to its latest file or its tombstone.
        fix: Replay the story in the message, and see which step loses the id.
        section: "3.1"
        gate: artifacts
        profile: contract
      - id: ART-MODEL-GC
        rule: In any sequence of operations, GC removes nothing that is referenced.
        fix: Count references afresh from the refs in each pass.
        section: "7.2"
        gate: artifacts
        profile: contract
