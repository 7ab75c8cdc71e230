- case: bare
  parameter: {type: array}
  findings:
    - {pointer: '/inputSchema/properties/p'}

- case: nullable
  parameter: {type: [array, 'null']}
  findings:
    - {pointer: '/inputSchema/properties/p'}

- case: items in a fellow branch
  parameter: {allOf: [{type: array}, {items: {type: string}}]}
  findings: []
