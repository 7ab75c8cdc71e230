- case: the root
  tool: {inputSchema: {type: object}}
  clients: [openai, anthropic, gemini]
  findings:
    - {pointer: '/inputSchema', clients: [openai]}

- case: a parameter
  parameter: {type: object}
  clients: [openai, anthropic, gemini]
  findings:
    - {pointer: '/inputSchema/properties/p', clients: [gemini]}

- case: a map
  parameter: {type: object, additionalProperties: {type: string}}
  findings: []

- case: an empty map below the root
  parameter: {type: object, properties: {}}
  findings:
    - {pointer: '/inputSchema/properties/p/properties', severity: note}
