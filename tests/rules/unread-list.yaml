- case: the prompts failed
  tools: [{}]
  listing:
    protocol:
      transport: stdio
      handshakes: [initialize]
      capabilities: {tools: {}}
      serverInfo: {name: hotel, version: ""}
      unread: [prompts/list]
  findings:
    - {pointer: /protocol/unread, subject: prompts/list}

- case: all were read
  tools: [{}]
  listing:
    protocol:
      transport: stdio
      handshakes: [initialize]
      capabilities: {tools: {}}
      serverInfo: {name: hotel, version: ""}
  findings: []
