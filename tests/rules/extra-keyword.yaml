- case: a vendor keyword
  parameter: {type: string, x-order: 1}
  findings:
    - {pointer: '/inputSchema/properties/p/x-order', severity: warning}

- case: examples
  parameter: {type: string, examples: [a]}
  findings:
    - {pointer: '/inputSchema/properties/p/examples', severity: note}

- case: a property of that name
  tool: {inputSchema: {type: object, properties: {examples: {type: string}}}}
  findings: []

- case: in an output
  tool: {outputSchema: {type: object, properties: {a: {type: string, readOnly: true}}}}
  findings: []
