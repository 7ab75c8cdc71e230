- case: class
  parameter: {type: object, properties: {class: {type: string}}}
  findings:
    - {pointer: '/inputSchema/properties/p/properties/class'}

- case: a soft keyword
  parameter: {type: object, properties: {match: {type: string}}}
  findings: []
