- case: a line break
  tool: {name: "book_room\n"}
  findings:
    - {pointer: '/name'}

- case: a dot
  tool: {name: rooms.book}
  findings: []
