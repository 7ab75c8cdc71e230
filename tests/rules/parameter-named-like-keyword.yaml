- case: properties
  tool: {inputSchema: {type: object, properties: {properties: {type: string}}}}
  findings:
    - {pointer: '/inputSchema/properties/properties'}

- case: type
  tool: {inputSchema: {type: object, properties: {type: {type: string}}}}
  findings: []
