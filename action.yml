name: effector-bench audit
description: Audit the tools of an MCP server, and fail on what clients will refuse.
branding:
  icon: check-circle
  color: blue

inputs:
  sources:
    description: Saved tool lists or folders of them, one on each line.
    default: ""
  server:
    description: The command that starts a stdio server.
    default: ""
  url:
    description: The address of an HTTP server.
    default: ""
  mcp-config:
    description: A client's configuration, whose servers are started and audited.
    default: ""
  fail-on:
    description: The least severity that fails the job (error, warning or note), never, or auto to follow the settings.
    default: auto
  baseline:
    description: A saved audit. Only findings that it lacks fail the job.
    default: ""
  options:
    description: Other options of the audit, one on each line, such as --max-tokens=5000 or --env=API_KEY.
    default: ""
  upload-sarif:
    description: Whether to send the findings to code scanning, which needs the permission to write security-events.
    default: "false"

outputs:
  sarif:
    description: The path of the findings, as SARIF.
    value: ${{ steps.audit.outputs.sarif }}

runs:
  using: composite
  steps:
    - uses: astral-sh/setup-uv@v7
    # The inputs reach the script as variables, so that no shell reads their text as code.
    - id: audit
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh"
      env:
        AUDIT_SOURCES: ${{ inputs.sources }}
        AUDIT_SERVER: ${{ inputs.server }}
        AUDIT_URL: ${{ inputs.url }}
        AUDIT_MCP_CONFIG: ${{ inputs.mcp-config }}
        AUDIT_FAIL_ON: ${{ inputs.fail-on }}
        AUDIT_BASELINE: ${{ inputs.baseline }}
        AUDIT_OPTIONS: ${{ inputs.options }}
    - if: ${{ !cancelled() && inputs.upload-sarif == 'true' && steps.audit.outputs.sarif != '' }}
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.audit.outputs.sarif }}
        category: effector-bench
