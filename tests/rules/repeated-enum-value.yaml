- case: a word twice
  parameter: {type: string, enum: [a, b, a]}
  findings:
    - {pointer: '/inputSchema/properties/p/enum', clients: [vscode]}

- case: true is not 1
  parameter: {enum: [1, true]}
  findings: []
