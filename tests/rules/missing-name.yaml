- case: absent
  tool: {without: [name]}
  clients: [openai, anthropic, gemini, typescript-sdk]
  findings:
    - {pointer: '', clients: [openai, anthropic, gemini, typescript-sdk]}

- case: empty, which the SDK takes
  tool: {name: ''}
  clients: [openai, typescript-sdk]
  findings:
    - {pointer: '/name', clients: [openai]}

- case: one letter
  tool: {name: x}
  findings: []
