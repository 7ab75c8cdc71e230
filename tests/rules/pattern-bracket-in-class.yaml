- case: a bare bracket
  parameter: {type: string, pattern: '^[a-z[\]]+$'}
  findings:
    - {pointer: '/inputSchema/properties/p/pattern', clients: [deepseek]}

- case: an escaped one, and two classes
  parameter: {type: string, pattern: '^[a-z\[\]][0-9]$'}
  findings: []
