capabilities:
  - name: Scope and generation
    source: The host's bindings
    mapping: What is applied and what is dropped
    consumers: [vscode]
    owner: vscode-companion
    requirements:
      - id: HOST-LATE-EVENT
        rule: An event from a scope or generation that was left is dropped.
        fix: Compare both parts of the context before applying any batch.
        section: "7.2"
        gate: hosts
        profile: contract
      - id: HOST-LATE-ACTION
        rule: An action from a context that was left, or on a target that was never offered, does nothing.
        fix: Check scope and generation again just before acting.
        section: "7.2"
        gate: hosts
        profile: contract
      - id: HOST-LATE-RESULT
        rule: An asynchronous result from a context that was left is dropped.
        fix: Carry the context with the request, and compare it when the result comes.
        section: "7.2"
        gate: hosts
        profile: contract
      - id: HOST-LATE-BIND
        rule: Only the latest generation that was bound counts.
        fix: Refuse a lower generation, and compare generations for equality.
        section: "7.2"
        gate: hosts
        profile: contract
      - id: HOST-SWITCH
        rule: A new scope shows nothing of the old one, and is not confused by equal source ids.
        fix: Keep reducer state for each scope.
        section: "7.2"
        gate: hosts
        profile: contract
      - id: HOST-FAIL-CLOSED
        rule: A scope that is unknown, bootstrapping, draining or removed takes nothing, and never falls back to another.
        fix: Look scopes up with no default.
        section: "7.2"
        gate: hosts
        profile: contract

  - name: Host actions
    source: Action targets
    mapping: Copied text, edited prompts and opened files
    consumers: [vscode]
    owner: vscode-companion
    requirements:
      - id: HOST-ACTION
        rule: Copy, edit and open-file act on the block that offered them.
        fix: Resolve the target by its stable id, not by a position.
        section: "8"
        gate: hosts
        profile: contract
      - id: HOST-COPY-ALL
        rule: Copy-all gives every message, in order.
        fix: Copy from the model, not from the mounted items.
        section: "8"
        gate: hosts
        profile: contract
      - id: HOST-COPY-LAST-REPLY
        rule: Copy-last-reply gives the assistant's last reply, not a thought or a subagent's text.
        fix: Look only at assistant blocks of the main lane.
        section: "8"
        gate: hosts
        profile: contract

  - name: Feature flag
    source: The flag of the shared timeline
    mapping: The shared or the legacy timeline
    consumers: [vscode]
    owner: vscode-companion
    requirements:
      - id: HOST-FLAG-OFF
        rule: With the flag off, the host falls back to the legacy timeline whole.
        fix: Leave no item or action of the shared timeline behind.
        section: "15.1"
        gate: hosts
        profile: contract
      - id: HOST-LEGACY-PARITY
        rule: The legacy timeline shows the same text and states as the shared one.
        fix: Feed both from one session.
        section: "13.2"
        gate: hosts
        profile: contract
      - id: HOST-FLAG-KEEPS-DATA
        rule: Turning the flag off and on changes no id and loses nothing.
        fix: Switch the view, not the session.
        section: "15.1"
        gate: hosts
        profile: contract
