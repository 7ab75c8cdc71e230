- case: an unknown type
  parameter: {type: text}
  findings:
    - {pointer: '/inputSchema/properties/p/type'}

- case: required on a property
  parameter: {type: string, required: true}
  findings:
    - {pointer: '/inputSchema/properties/p/required'}

- case: a tuple in draft-07
  tool: {inputSchema: {$schema: 'http://json-schema.org/draft-07/schema#', type: object, properties: {p: {type: array, items: [{type: string}]}}}}
  findings: []
