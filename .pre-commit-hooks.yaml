- id: effector-bench-audit
  name: effector-bench audit
  description: Audit the saved MCP tool lists that changed.
  entry: effector-bench audit --fail-on auto
  language: python
  files: '(^|[/._-])tools\.(jsonc?|jsonl|ya?ml)$'
  require_serial: true

- id: effector-bench-audit-server
  name: effector-bench audit of a running server
  description: Start the MCP server that `args` names with --server, and audit its tools.
  entry: effector-bench audit --fail-on auto
  language: python
  pass_filenames: false
