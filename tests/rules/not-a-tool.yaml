- case: a number
  tools: [7]
  findings:
    - {pointer: '', message: 'The entry is 7, not a tool.'}

- case: an object that lacks its fields
  tool: {without: [name, inputSchema]}
  findings: []
