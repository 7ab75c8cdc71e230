- case: null among strings
  parameter: {type: string, enum: [a, null]}
  findings:
    - {pointer: '/inputSchema/properties/p/enum'}

- case: integers as numbers
  parameter: {type: number, enum: [1, 2.5]}
  findings: []
