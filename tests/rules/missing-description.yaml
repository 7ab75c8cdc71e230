- case: absent
  tool: {without: [description]}
  findings:
    - {pointer: ''}

- case: blank
  tool: {description: ' '}
  findings:
    - {pointer: '/description'}

- case: null is another rule's
  tool: {description: null}
  findings: []
