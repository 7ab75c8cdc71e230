- case: a Python group
  parameter: {type: string, pattern: '(?P<a>b)'}
  findings:
    - {pointer: '/inputSchema/properties/p/pattern'}

- case: a Unicode class
  parameter: {type: string, pattern: '^\p{L}+$'}
  findings: []

- case: a needless escape
  parameter: {type: string, pattern: '^https\:'}
  findings:
    - {pointer: '/inputSchema/properties/p/pattern'}

- case: an escaped hyphen outside a class
  parameter: {type: string, pattern: '^a\-b$'}
  findings:
    - {pointer: '/inputSchema/properties/p/pattern'}

- case: an escaped hyphen inside one
  parameter: {type: string, pattern: '^[a\-b]\/$'}
  findings: []
