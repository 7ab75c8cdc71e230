- case: a banner
  tools: [{}]
  listing:
    protocol:
      transport: stdio
      handshakes: [initialize]
      capabilities: {tools: {}}
      serverInfo: {name: hotel, version: ""}
      banner: Listening
  findings:
    - {pointer: /protocol/banner}

- case: a quiet server
  tools: [{}]
  listing:
    protocol:
      transport: stdio
      handshakes: [initialize]
      capabilities: {tools: {}}
      serverInfo: {name: hotel, version: ""}
  findings: []
