- case: a slash and a tilde
  parameter: {type: object, properties: {a/b~c: {type: string}}}
  findings:
    - {pointer: '/inputSchema/properties/p/properties/a~1b~0c'}

- case: at the top level
  tool: {inputSchema: {type: object, properties: {a/b: {type: string}}}}
  findings: []
