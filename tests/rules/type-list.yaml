- case: nullable
  parameter: {type: [string, 'null']}
  findings:
    - {pointer: '/inputSchema/properties/p/type'}

- case: in a definition that nothing uses
  tool: {inputSchema: {type: object, $defs: {D: {type: [string, 'null']}}}}
  findings: []
