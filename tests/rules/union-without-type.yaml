- case: an optional number
  parameter: {anyOf: [{type: integer}, {type: 'null'}], default: null}
  findings:
    - {pointer: '/inputSchema/properties/p/anyOf', clients: [gemini, claude-code, codex, cursor]}

- case: nested, and alone
  parameter: {type: array, items: {anyOf: [{type: string}, {type: integer}]}}
  findings: []
