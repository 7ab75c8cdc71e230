- case: brackets
  tool: {inputSchema: {type: object, properties: {'ids[]': {type: string}}}}
  findings:
    - {pointer: '/inputSchema/properties/ids[]'}

- case: dots and hyphens
  tool: {inputSchema: {type: object, properties: {a.b-c: {type: string}}}}
  findings: []
