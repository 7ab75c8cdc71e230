- case: 41 tools
  tools: [{copies: 41}]
  findings:
    - {pointer: '/tools', clients: [cursor]}

- case: 40 tools
  tools: [{copies: 40}]
  findings: []
