- case: 65 characters
  tool: {name: rrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrr}
  clients: [openai, anthropic, gemini]
  findings:
    - {pointer: '/name', clients: [openai]}

- case: 64 characters
  tool: {name: rrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrrr}
  findings: []
