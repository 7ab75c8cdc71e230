- case: a tuple in draft-07
  tool: {inputSchema: {$schema: 'http://json-schema.org/draft-07/schema#', type: object, properties: {p: {type: array, items: [{type: string}]}}}}
  findings:
    - {pointer: '/inputSchema/properties/p/items'}

- case: invalid in both
  tool: {inputSchema: {$schema: 'http://json-schema.org/draft-07/schema#', type: object, properties: {p: {type: text}}}}
  findings: []
