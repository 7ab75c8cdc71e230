- case: no such definition
  parameter: {$ref: '#/$defs/Absent'}
  findings:
    - {pointer: '/inputSchema/properties/p/$ref'}

- case: to what is no schema
  parameter: {$ref: '#/type'}
  findings:
    - {pointer: '/inputSchema/properties/p/$ref'}

- case: an anchor
  tool: {inputSchema: {type: object, properties: {p: {$ref: '#room'}}, $defs: {R: {$anchor: room, type: string}}}}
  findings: []

- case: in an output's unused definition
  tool: {outputSchema: {type: object, properties: {}, $defs: {A: {$ref: '#/$defs/B'}}}}
  findings:
    - {pointer: '/outputSchema/$defs/A/$ref', severity: warning, clients: []}
