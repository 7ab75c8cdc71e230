- case: const
  parameter: {type: string, const: suite}
  findings:
    - {pointer: '/inputSchema/properties/p/const'}

- case: items that are true
  parameter: {type: array, items: true}
  findings:
    - {pointer: '/inputSchema/properties/p/items'}

- case: a property called const
  parameter: {type: object, properties: {const: {type: string}}}
  findings: []

- case: a tuple
  parameter: {type: array, items: [{type: string}]}
  findings:
    - {pointer: '/inputSchema/properties/p/items'}
