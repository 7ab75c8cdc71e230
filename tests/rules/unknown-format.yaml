- case: an unsigned number
  parameter: {type: integer, format: uint32}
  findings:
    - {pointer: '/inputSchema/properties/p/format'}

- case: in an output
  tool: {outputSchema: {type: object, properties: {a: {type: string, format: google-duration}}}}
  findings:
    - {pointer: '/outputSchema/properties/a/format'}

- case: a signed number
  parameter: {type: integer, format: int64}
  findings: []
