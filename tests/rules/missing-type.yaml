- case: only a description
  parameter: {description: Anything.}
  findings:
    - {pointer: '/inputSchema/properties/p'}

- case: a union
  parameter: {anyOf: [{type: string}]}
  findings: []
