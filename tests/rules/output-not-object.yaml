- case: no type
  tool: {outputSchema: {}}
  findings:
    - {pointer: '/outputSchema'}

- case: an array
  tool: {outputSchema: {type: array}}
  findings:
    - {pointer: '/outputSchema/type'}

- case: an object
  tool: {outputSchema: {type: object}}
  findings: []
