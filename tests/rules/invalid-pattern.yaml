- case: an open group
  parameter: {type: string, pattern: '(a'}
  findings:
    - {pointer: '/inputSchema/properties/p/pattern'}

- case: Python's, in an output
  tool: {outputSchema: {type: object, properties: {a: {type: string, pattern: '(?P<a>b)'}}}}
  findings:
    - {pointer: '/outputSchema/properties/a/pattern'}

- case: Python's, in an input
  parameter: {type: string, pattern: '(?P<a>b)'}
  findings: []
