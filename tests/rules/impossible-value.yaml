- case: no value has the type
  parameter: {type: integer, enum: ['1', true]}
  findings:
    - {pointer: '/inputSchema/properties/p/enum'}

- case: bounds that meet, one exclusive
  parameter: {type: number, minimum: 3, exclusiveMaximum: 3}
  findings:
    - {pointer: '/inputSchema/properties/p/minimum'}

- case: required and forbidden
  parameter: {type: object, required: [b], additionalProperties: false}
  findings:
    - {pointer: '/inputSchema/properties/p/required/0'}

- case: bounds that meet
  parameter: {type: number, minimum: 3, maximum: 3}
  findings: []
