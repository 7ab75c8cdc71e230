- case: empty
  tools: []
  findings:
    - {pointer: '/tools'}

- case: one
  tools: [{}]
  findings: []
