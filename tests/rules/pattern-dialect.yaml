- case: a Python group
  parameter: {type: string, pattern: '(?P<a>b)'}
  findings:
    - {pointer: '/inputSchema/properties/p/pattern'}

- case: a Unicode class
  parameter: {type: string, pattern: '^\p{L}+$'}
  findings: []
