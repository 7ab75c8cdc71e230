- case: 2,049 characters
  tools: [{}]
  listing: {instructions: {repeat: x, times: 2049}}
  findings:
    - {pointer: '/instructions'}

- case: 2,048 characters
  tools: [{}]
  listing: {instructions: {repeat: x, times: 2048}}
  findings: []
