- case: no version
  tools: [{}]
  listing:
    protocol:
      transport: stdio
      handshakes: [initialize]
      capabilities: {tools: {}}
      serverInfo: {name: hotel}
  findings:
    - {pointer: /protocol/serverInfo, subject: version}

- case: an empty version, as the Python SDK sends
  tools: [{}]
  listing:
    protocol:
      transport: stdio
      handshakes: [initialize]
      capabilities: {tools: {}}
      serverInfo: {name: hotel, version: ""}
  findings: []

- case: the new handshake needs none
  tools: [{}]
  listing:
    protocol:
      transport: stdio
      handshakes: [server/discover]
      capabilities: {tools: {}}
      serverInfo: null
  findings: []
