- case: to the root
  parameter: {$ref: '#'}
  findings:
    - {pointer: '/inputSchema/properties/p/$ref'}

- case: to a sibling
  tool: {inputSchema: {type: object, properties: {a: {type: string}, p: {$ref: '#/properties/a'}}}}
  findings: []
