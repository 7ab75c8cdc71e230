- case: the later one
  tools: [{}, {name: other}, {}]
  findings:
    - {pointer: '/name', message: The tool at index 0 has the same name.}

- case: another case
  tools: [{name: book}, {name: Book}]
  findings: []
