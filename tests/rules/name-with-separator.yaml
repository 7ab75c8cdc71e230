- case: two underscores
  tool: {name: rooms__book}
  findings:
    - {pointer: '/name'}

- case: one at the start
  tool: {name: _book}
  findings:
    - {pointer: '/name'}

- case: single ones
  tool: {name: book_a_room}
  findings: []

- case: two hyphens
  tool: {name: rooms--book}
  findings:
    - {pointer: '/name'}
