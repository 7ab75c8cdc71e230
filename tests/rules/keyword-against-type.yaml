- case: items of a string
  parameter: {type: string, items: {type: string}}
  findings:
    - {pointer: '/inputSchema/properties/p/items'}

- case: a type list
  parameter: {type: [string, array], items: {type: string}}
  findings: []
