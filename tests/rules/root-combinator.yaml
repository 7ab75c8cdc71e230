- case: anyOf
  tool: {inputSchema: {type: object, anyOf: [{}]}}
  findings:
    - {pointer: '/inputSchema/anyOf'}

- case: below the root
  parameter: {anyOf: [{type: string}]}
  findings: []
