- case: a made-up one
  tool: {inputSchema: {$schema: mine, type: object}}
  findings:
    - {pointer: '/inputSchema/$schema'}

- case: draft-07
  tool: {inputSchema: {$schema: 'http://json-schema.org/draft-07/schema#', type: object}}
  findings: []
