- case: a long description
  parameter: {type: string, description: {repeat: x, times: 5000}}
  findings:
    - {pointer: '/inputSchema', clients: [codex]}

- case: a long title, which Codex never sends
  parameter: {type: string, title: {repeat: x, times: 5000}}
  findings: []
