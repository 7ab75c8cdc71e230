- case: only a description
  parameter: {description: Anything.}
  findings:
    - {pointer: '/inputSchema/properties/p'}

- case: a union
  parameter: {anyOf: [{type: string}]}
  findings: []

- case: a branch of a union
  parameter: {anyOf: [{type: string}, {description: Anything else.}]}
  findings:
    - {pointer: '/inputSchema/properties/p/anyOf/1', clients: [gemini, fireworks, llama-cpp, moonshot]}

- case: a parameter, which Claude Code sends as a string
  parameter: {description: Anything.}
  clients: [claude-code]
  findings:
    - {pointer: '/inputSchema/properties/p'}

- case: a branch that narrows a type
  parameter: {type: string, anyOf: [{maxLength: 2}, {minLength: 5}]}
  findings: []
