- case: a stray name
  parameter: {type: object, properties: {a: {type: string}}, required: [a, b]}
  findings:
    - {pointer: '/inputSchema/properties/p/required/1'}

- case: declared above the branch
  parameter: {type: object, properties: {a: {type: string}}, anyOf: [{required: [a]}]}
  findings: []
