- case: draft-07
  tool: {inputSchema: {type: object, properties: {}, $schema: 'http://json-schema.org/draft-07/schema#'}}
  findings:
    - {pointer: '/inputSchema/$schema', clients: [gemini]}

- case: 2020-12
  tool: {inputSchema: {type: object, properties: {}, $schema: 'https://json-schema.org/draft/2020-12/schema'}}
  findings:
    - {pointer: '/inputSchema/$schema', clients: [gemini, gemini-cli, vscode]}

- case: none
  tool: {}
  findings: []
