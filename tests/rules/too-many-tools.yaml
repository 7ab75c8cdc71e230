- case: 129 tools
  tools: [{copies: 129}]
  clients: [openai, anthropic, gemini]
  findings:
    - {pointer: '/tools', clients: [openai]}

- case: 513 tools
  tools: [{copies: 513}]
  clients: [openai, anthropic, gemini]
  findings:
    - {pointer: '/tools', clients: [openai, gemini]}

- case: 128 tools
  tools: [{copies: 128}]
  clients: [openai, anthropic, gemini]
  findings: []
