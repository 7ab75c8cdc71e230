- case: oneOf
  parameter: {oneOf: [{type: string}, {type: integer}]}
  clients: [openai-strict]
  findings:
    - {pointer: '/inputSchema/properties/p/oneOf'}

- case: uri
  parameter: {type: string, format: uri}
  clients: [openai-strict]
  findings:
    - {pointer: '/inputSchema/properties/p/format'}

- case: a description beside a $ref
  tool: {inputSchema: {type: object, properties: {p: {$ref: '#/$defs/A', description: A day.}}, $defs: {A: {type: string}}}}
  clients: [openai-strict]
  findings:
    - {pointer: '/inputSchema/properties/p/$ref'}

- case: uuid
  parameter: {type: string, format: uuid}
  clients: [openai-strict]
  findings: []
