- case: 2,049 characters
  tool: {description: {repeat: x, times: 2049}}
  findings:
    - {pointer: '/description', clients: [claude-code]}

- case: 2,048 characters
  tool: {description: {repeat: x, times: 2048}}
  findings: []
