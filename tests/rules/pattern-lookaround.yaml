- case: a lookahead
  parameter: {type: string, pattern: '^(?!00)[0-9]+$'}
  findings:
    - {pointer: '/inputSchema/properties/p/pattern', clients: [openai, llama-cpp]}

- case: a lookbehind
  parameter: {type: string, pattern: '^.+(?<=a)$'}
  findings:
    - {pointer: '/inputSchema/properties/p/pattern'}

- case: a backreference
  parameter: {type: string, pattern: '^(a)\1$'}
  findings:
    - {pointer: '/inputSchema/properties/p/pattern'}

- case: a key of patternProperties
  parameter: {type: object, patternProperties: {'(?=a)': {}}}
  findings:
    - {pointer: '/inputSchema/properties/p/patternProperties/(?=a)'}

- case: the same characters in a class, or escaped
  parameter: {type: string, pattern: '^[(?=]\(?=(?:a)\\1$'}
  findings: []
