- case: to a sibling
  tool: {inputSchema: {type: object, properties: {a: {type: string}, p: {$ref: '#/properties/a'}}}}
  findings:
    - {pointer: '/inputSchema/properties/p/$ref'}

- case: a cycle is another rule's
  parameter: {$ref: '#'}
  findings: []
