- case: an enum on an array
  parameter: {type: array, enum: [a], items: {type: string}}
  findings:
    - {pointer: '/inputSchema/properties/p/enum'}

- case: required on an array
  parameter: {type: array, required: [a], items: {type: string}}
  findings:
    - {pointer: '/inputSchema/properties/p/required'}

- case: an enum on its items
  parameter: {type: array, items: {type: string, enum: [a]}}
  findings: []
