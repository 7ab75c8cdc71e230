- case: no type
  tool: {inputSchema: {properties: {}}}
  findings:
    - {pointer: '/inputSchema'}

- case: a string
  tool: {inputSchema: {type: string}}
  findings:
    - {pointer: '/inputSchema/type'}

- case: an object with no properties
  tool: {inputSchema: {type: object}}
  findings: []
