- case: a hyphen and an underscore
  tools: [{name: book-room}, {name: book_room}]
  findings:
    - {pointer: '/name', tool: book_room}

- case: the very same name is another rule
  tools: [{}, {}]
  findings: []
