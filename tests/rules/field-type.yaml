- case: null fields
  tool: {description: null, outputSchema: null}
  findings:
    - {pointer: '/description'}
    - {pointer: '/outputSchema'}

- case: a hint as text
  tool: {annotations: {readOnlyHint: 'true'}}
  findings:
    - {pointer: '/annotations/readOnlyHint'}

- case: icons
  tool: {icons: [{src: 1}, logo.png]}
  findings:
    - {pointer: '/icons/0/src'}
    - {pointer: '/icons/1'}

- case: right types
  tool: {title: Book, annotations: {readOnlyHint: false}}
  findings: []
