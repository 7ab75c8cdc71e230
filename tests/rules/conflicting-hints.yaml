- case: both
  tool: {annotations: {readOnlyHint: true, destructiveHint: true}}
  findings:
    - {pointer: '/annotations/destructiveHint'}

- case: destructive by default only
  tool: {annotations: {readOnlyHint: true}}
  findings: []
