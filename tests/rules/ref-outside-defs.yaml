- case: another property
  tool: {inputSchema: {type: object, properties: {a: {type: string}, p: {$ref: '#/properties/a'}}}}
  findings:
    - {pointer: '/inputSchema/properties/p/$ref', clients: [moonshot]}

- case: definitions, in strict mode
  tool: {inputSchema: {type: object, properties: {p: {$ref: '#/definitions/A'}}, definitions: {A: {type: string}}}}
  clients: [openai-strict]
  findings: []

- case: $defs
  tool: {inputSchema: {type: object, properties: {p: {$ref: '#/$defs/A'}}, $defs: {A: {type: string}}}}
  findings: []
