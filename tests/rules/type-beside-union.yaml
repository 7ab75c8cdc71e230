- case: one of two names is required
  parameter: {type: object, anyOf: [{required: [a]}, {required: [b]}]}
  findings:
    - {pointer: '/inputSchema/properties/p/anyOf', clients: [gemini, moonshot]}

- case: types in the branches
  parameter: {anyOf: [{type: string}, {type: integer}]}
  findings: []
