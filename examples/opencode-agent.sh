#!/bin/sh
# Points opencode at chatgate's scripted model:
#   chatgate run --agent "examples/opencode-agent.sh [PATH_OF_OPENCODE]"
# opencode sends telemetry only to an OTEL endpoint that the environment names, and chatgate passes none.
export OPENCODE_DISABLE_AUTOUPDATE=1 OPENCODE_DISABLE_MODELS_FETCH=1 OPENCODE_DISABLE_LSP_DOWNLOAD=1
export OPENCODE_DISABLE_DEFAULT_PLUGINS=1 OPENCODE_PURE=1 npm_config_offline=true
export OPENCODE_CONFIG_CONTENT='{
  "autoupdate": false,
  "share": "disabled",
  "snapshot": false,
  "permission": {"edit": "ask"},
  "enabled_providers": ["chatgate"],
  "model": "chatgate/scripted",
  "provider": {"chatgate": {
    "npm": "@ai-sdk/openai-compatible",
    "options": {"baseURL": "{env:OPENAI_BASE_URL}", "apiKey": "{env:OPENAI_API_KEY}"},
    "models": {"scripted": {}}
  }}
}'
exec "${1:-opencode}" acp
