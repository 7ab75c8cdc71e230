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
