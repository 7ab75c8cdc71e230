- case: digits
  parameter: {type: string, pattern: '^\d{4}$'}
  findings:
    - {pointer: '/inputSchema/properties/p/pattern', clients: [llama-cpp]}

- case: inside a class
  parameter: {type: string, pattern: '^[\w.]+$'}
  findings:
    - {pointer: '/inputSchema/properties/p/pattern'}

- case: a backslash, then a letter
  parameter: {type: string, pattern: '^[0-9]\\d$'}
  findings: []
