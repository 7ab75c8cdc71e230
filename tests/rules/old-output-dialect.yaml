- case: draft-07
  tool: {outputSchema: {type: object, properties: {}, $schema: 'http://json-schema.org/draft-07/schema#'}}
  findings:
    - {pointer: '/outputSchema/$schema', clients: [claude-code, claude-desktop]}

- case: 2020-12
  tool: {outputSchema: {type: object, properties: {}, $schema: 'https://json-schema.org/draft/2020-12/schema'}}
  findings: []

- case: draft-07 in the input
  tool: {inputSchema: {type: object, properties: {}, $schema: 'http://json-schema.org/draft-07/schema#'}}
  findings: []
