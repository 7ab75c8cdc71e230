- case: an enum
  parameter: {type: string, enum: [a, '']}
  findings:
    - {pointer: '/inputSchema/properties/p/enum'}

- case: a const
  parameter: {type: string, const: ''}
  findings:
    - {pointer: '/inputSchema/properties/p/const'}

- case: an empty default
  parameter: {type: string, default: ''}
  findings: []
