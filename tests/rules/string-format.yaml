- case: uri
  parameter: {type: string, format: uri}
  findings:
    - {pointer: '/inputSchema/properties/p/format', clients: [openai, gemini]}

- case: uuid
  parameter: {type: string, format: uuid}
  findings:
    - {pointer: '/inputSchema/properties/p/format', clients: [gemini]}

- case: date-time
  parameter: {type: string, format: date-time}
  findings: []
