- case: two descriptions
  tool: {inputSchema: {type: object, properties: {p: {$ref: '#/$defs/A', description: The first night.}}, $defs: {A: {type: string, description: A day.}}}}
  findings:
    - {pointer: '/inputSchema/properties/p/$ref'}

- case: one description
  tool: {inputSchema: {type: object, properties: {p: {$ref: '#/$defs/A', description: The first night.}}, $defs: {A: {type: string}}}}
  findings: []
