- case: one tool differs
  tools: [{}]
  listing:
    protocol:
      transport: stdio
      handshakes: [initialize, server/discover]
      capabilities: {tools: {}}
      serverInfo: {name: hotel, version: ""}
      differingTools: [book_room]
  findings:
    - {pointer: /protocol/differingTools}

- case: one list
  tools: [{}]
  listing:
    protocol:
      transport: stdio
      handshakes: [initialize, server/discover]
      capabilities: {tools: {}}
      serverInfo: {name: hotel, version: ""}
  findings: []
