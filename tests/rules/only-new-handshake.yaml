- case: only server/discover
  tools: [{}]
  listing:
    protocol:
      transport: stdio
      handshakes: [server/discover]
      capabilities: {tools: {}}
      serverInfo: {name: hotel, version: ""}
  findings:
    - {pointer: /protocol/handshakes}

- case: both
  tools: [{}]
  listing:
    protocol:
      transport: stdio
      handshakes: [initialize, server/discover]
      capabilities: {tools: {}}
      serverInfo: {name: hotel, version: ""}
  findings: []
