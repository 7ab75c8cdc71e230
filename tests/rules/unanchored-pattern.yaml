- case: no anchors
  parameter: {type: string, pattern: '[a-z]'}
  findings:
    - {pointer: '/inputSchema/properties/p/pattern'}

- case: only the start
  parameter: {type: string, pattern: '^https://'}
  findings:
    - {pointer: '/inputSchema/properties/p/pattern'}

- case: both
  parameter: {type: string, pattern: '^https://.*$'}
  findings: []
