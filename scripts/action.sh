#!/usr/bin/env bash
# The step that action.yml runs: one audit, for the job's summary, its SARIF and its exit status.
set -euo pipefail

sarif="$(mktemp -d "$RUNNER_TEMP/effector-bench.XXXXXX")/audit.sarif"
arguments=(--format markdown --sarif "$sarif" --fail-on "${AUDIT_FAIL_ON:-auto}")
[[ -z $AUDIT_SERVER ]] || arguments+=(--server "$AUDIT_SERVER")
[[ -z $AUDIT_URL ]] || arguments+=(--url "$AUDIT_URL")
[[ -z $AUDIT_MCP_CONFIG ]] || arguments+=(--mcp-config "$AUDIT_MCP_CONFIG")
[[ -z $AUDIT_BASELINE ]] || arguments+=(--baseline "$AUDIT_BASELINE")
while read -r line; do
  if [[ $line =~ ^(--[a-z-]+)\ +(.*)$ ]]; then
    arguments+=("${BASH_REMATCH[1]}" "${BASH_REMATCH[2]}")
  elif [[ -n $line ]]; then
    arguments+=("$line")
  fi
done <<< "$AUDIT_OPTIONS"$'\n'"$AUDIT_SOURCES"

status=0
uvx --python '>=3.11' --from "$GITHUB_ACTION_PATH" effector-bench audit "${arguments[@]}" \
  >> "$GITHUB_STEP_SUMMARY" || status=$?
[[ ! -f $sarif ]] || echo "sarif=$sarif" >> "$GITHUB_OUTPUT"
exit "$status"
