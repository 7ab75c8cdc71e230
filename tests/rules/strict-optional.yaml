- case: not required
  parameter: {type: string}
  clients: [openai-strict]
  findings:
    - {pointer: '/inputSchema/properties/p'}

- case: strict mode not asked for
  parameter: {type: string}
  findings: []
