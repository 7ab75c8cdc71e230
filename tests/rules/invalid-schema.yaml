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

- case: a tuple in an output, which the TypeScript SDK takes
  tool: {outputSchema: {type: object, properties: {a: {type: array, items: [{type: string}]}}}}
  findings:
    - {pointer: '/outputSchema/properties/a/items', clients: []}

- case: a list for an output's property, which it takes too
  tool: {outputSchema: {type: object, properties: {a: []}}}
  findings:
    - {pointer: '/outputSchema/properties/a', clients: []}
