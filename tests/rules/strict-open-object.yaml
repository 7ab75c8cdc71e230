- case: open
  parameter: {type: string}
  clients: [openai-strict]
  findings:
    - {pointer: '/inputSchema'}

- case: closed
  tool: {inputSchema: {type: object, additionalProperties: false}}
  clients: [openai-strict]
  findings: []
