- case: by default
  tool: {description: ''}
  findings:
    - {pointer: '/description', severity: warning}

- case: for Bedrock by name
  tool: {description: ''}
  clients: [bedrock]
  findings:
    - {pointer: '/description', severity: error}

- case: left out
  tool: {without: [description]}
  findings: []
