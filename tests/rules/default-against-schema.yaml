- case: true is no integer
  parameter: {type: integer, default: true}
  findings:
    - {pointer: '/inputSchema/properties/p/default', message: "The default true breaks the schema's type."}

- case: no branch takes it
  parameter: {anyOf: [{type: string}, {type: 'null'}], default: 1}
  findings:
    - {pointer: '/inputSchema/properties/p/default'}

- case: a whole number with a point
  parameter: {type: integer, default: 2.0}
  findings: []
