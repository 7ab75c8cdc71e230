- case: a dot
  tool: {name: rooms.book}
  clients: [openai, anthropic, gemini]
  findings:
    - {pointer: '/name', clients: [openai, anthropic]}

- case: a digit first
  tool: {name: 2fa}
  clients: [openai, anthropic, gemini]
  findings:
    - {pointer: '/name', clients: [gemini]}

- case: a hyphen
  tool: {name: book-room}
  findings: []
