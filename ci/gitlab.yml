# Job templates for GitLab CI. docs/reports.md shows how to extend them.
#
#   CHATGATE_PACKAGE  what pip installs: a wheel, or git+URL@COMMIT
#   CHATGATE_ARGS     more options of `chatgate run`, split at spaces

.chatgate-setup:
  image: python:3.11-bookworm
  before_script:
    - apt-get update -qq && apt-get install -qq --no-install-recommends chromium
    - python -m venv /opt/chatgate
    - /opt/chatgate/bin/pip install --quiet "${CHATGATE_PACKAGE:?name a wheel or a git URL of chatgate}"
    - export PATH="$PATH:/opt/chatgate/bin"

# The whole gate in one job.
.chatgate:
  extends: .chatgate-setup
  script:
    - chatgate run $CHATGATE_ARGS --out reports
  artifacts:
    when: always
    expose_as: chatgate report
    paths:
      - reports/gate-report.html
      - reports/gate-report.md
      - reports/gate-report.json
    reports:
      junit: reports/junit.xml

# One part of the gate. Failed checks leave it green, since the merge gives the verdict.
.chatgate-shard:
  extends: .chatgate-setup
  parallel: 3
  script:
    - chatgate run $CHATGATE_ARGS --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --out "shards/$CI_NODE_INDEX" || [ $? -eq 1 ]
  artifacts:
    paths:
      - shards/

# Give it `needs: [the shard job]`.
.chatgate-merge:
  extends: .chatgate
  script:
    - chatgate report merge shards/* --out reports
