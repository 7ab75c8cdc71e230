- case: another file
  parameter: {$ref: 'room.json#/a'}
  findings:
    - {pointer: '/inputSchema/properties/p/$ref'}

- case: the id of a definition
  tool: {inputSchema: {type: object, properties: {p: {$ref: room.json}}, $defs: {R: {$id: room.json, type: string}}}}
  findings: []
