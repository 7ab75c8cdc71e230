- case: a parameter
  parameter: true
  clients: [gemini, typescript-sdk]
  findings:
    - {pointer: '/inputSchema/properties/p', clients: [gemini, typescript-sdk]}

- case: additionalProperties
  parameter: {type: object, additionalProperties: false}
  findings: []
