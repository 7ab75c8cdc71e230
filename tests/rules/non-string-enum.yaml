- case: integers
  parameter: {type: integer, enum: [2, 4]}
  findings:
    - {pointer: '/inputSchema/properties/p/enum'}

- case: digits as text
  parameter: {type: string, enum: ['2']}
  findings: []
