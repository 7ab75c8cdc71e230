- case: absent
  tool: {without: [inputSchema]}
  findings:
    - {pointer: '', message: The tool has no inputSchema.}

- case: null
  tool: {inputSchema: null}
  findings:
    - {pointer: '/inputSchema'}

- case: empty
  tool: {inputSchema: {}}
  findings: []
