name: chatgate
description: Run the chatgate conformance gate, and publish its summary, JUnit file and HTML report.

inputs:
  adapter:
    description: The command of your adapter. Leave it out to take [tool.chatgate] of pyproject.toml.
    default: ""
  args:
    description: More options of `chatgate run`, such as `--expect known.yaml`. They are split at spaces.
    default: ""
  shard:
    description: Run part I/N. Failed checks then leave the step green, since the merge gives the verdict.
    default: ""
  merge:
    description: Join the shards in these folders, such as `shards/*`, in place of a run.
    default: ""
  out:
    description: The folder of the report.
    default: reports
  artifact-name:
    description: The name under which the report is uploaded. Each shard needs its own.
    default: chatgate-report

outputs:
  overall:
    description: pass, fail or partial. Empty if the gate could not run.
    value: ${{ steps.gate.outputs.overall }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: "3.11"
        update-environment: false # The adapter keeps the job's own Python.

    - name: Install chatgate
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -m venv "$RUNNER_TEMP/chatgate"
        "$RUNNER_TEMP/chatgate/bin/python" -m pip install --quiet "$GITHUB_ACTION_PATH"

    - id: gate
      name: Run the gate
      shell: bash
      env:
        ADAPTER: ${{ inputs.adapter }}
        ARGS: ${{ inputs.args }}
        SHARD: ${{ inputs.shard }}
        MERGE: ${{ inputs.merge }}
        OUT: ${{ inputs.out }}
      run: |
        bin="$RUNNER_TEMP/chatgate/bin"
        status=0
        # shellcheck disable=SC2086 # ARGS and MERGE are lists of words.
        if [ -n "$MERGE" ]; then
          "$bin/chatgate" report merge $MERGE --out "$OUT" || status=$?
        else
          "$bin/chatgate" run ${ADAPTER:+--adapter "$ADAPTER"} ${SHARD:+--shard "$SHARD"} $ARGS --out "$OUT" ||
            status=$?
        fi
        if [ "$status" -gt 1 ]; then
          echo "## chatgate could not run, so there is no verdict" >>"$GITHUB_STEP_SUMMARY"
          exit "$status"
        fi
        "$bin/python" -c 'import json, sys; print("overall=" + json.load(sys.stdin.buffer)["overall"])' \
          <"$OUT/gate-report.json" >>"$GITHUB_OUTPUT"
        if [ -z "$SHARD" ]; then
          cat "$OUT/gate-report.md" >>"$GITHUB_STEP_SUMMARY"
          exit "$status"
        fi

    - name: Upload the report
      if: ${{ !cancelled() && steps.gate.outputs.overall != '' }}
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.artifact-name }}
        path: |
          ${{ inputs.out }}/gate-*
          ${{ inputs.out }}/junit.xml
