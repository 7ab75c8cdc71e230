- case: a property in a class
  parameter: {type: string, pattern: '^[\p{L} ]+$'}
  findings:
    - {pointer: '/inputSchema/properties/p/pattern'}

- case: a named group
  parameter: {type: string, pattern: '^(?<year>[0-9]+)$'}
  findings:
    - {pointer: '/inputSchema/properties/p/pattern'}

- case: an escaped backslash
  parameter: {type: string, pattern: '^\\p$'}
  findings: []
