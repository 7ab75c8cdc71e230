- case: in an output
  tool: {outputSchema: {type: object, properties: {a: {$id: day, type: string}, b: {$id: day, type: string}}}}
  findings:
    - {pointer: '/outputSchema/properties/b/$id', severity: error, clients: [typescript-sdk]}

- case: in an input
  tool: {inputSchema: {type: object, properties: {a: {$id: day, type: string}, b: {$id: day, type: string}}}}
  findings:
    - {pointer: '/inputSchema/properties/b/$id', severity: warning, clients: []}

- case: two ids
  tool: {outputSchema: {type: object, properties: {a: {$id: day, type: string}, b: {$id: hour, type: string}}}}
  findings: []
