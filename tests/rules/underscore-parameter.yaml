- case: at the start
  tool: {inputSchema: {type: object, properties: {_id: {type: string}}}}
  findings:
    - {pointer: '/inputSchema/properties/_id'}

- case: at the end
  tool: {inputSchema: {type: object, properties: {from_: {type: string}}}}
  findings: []
