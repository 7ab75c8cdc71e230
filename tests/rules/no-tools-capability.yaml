- case: tools but no capability
  tools: [{}]
  listing:
    protocol:
      transport: stdio
      handshakes: [initialize]
      capabilities: {}
      serverInfo: {name: hotel, version: ""}
  findings:
    - {pointer: /protocol/capabilities}

- case: an empty capability
  tools: [{}]
  listing:
    protocol:
      transport: stdio
      handshakes: [initialize]
      capabilities: {tools: {}}
      serverInfo: {name: hotel, version: ""}
  findings: []

- case: a server of prompts only
  tools: []
  listing:
    protocol:
      transport: stdio
      handshakes: [initialize]
      capabilities: {prompts: {}}
      serverInfo: {name: hotel, version: ""}
  findings: []
