- case: snake case
  tool: {annotations: {read_only_hint: true}}
  findings:
    - {pointer: '/annotations/read_only_hint'}

- case: outside annotations
  tool: {readOnlyHint: true}
  findings:
    - {pointer: '/readOnlyHint'}

- case: also spelt rightly
  tool: {annotations: {readOnly: true, readOnlyHint: true}}
  findings: []
