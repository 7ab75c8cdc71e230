- case: as a server sent it
  tools: [{}]
  listing:
    has_null_cursor: true
    protocol:
      transport: stdio
      handshakes: [initialize]
      capabilities: {tools: {}}
      serverInfo: {name: hotel, version: ""}
  findings:
    - {pointer: /nextCursor, severity: error}

- case: in a saved list
  tools: [{}]
  listing: {has_null_cursor: true}
  findings:
    - {pointer: /nextCursor, severity: warning}

- case: no cursor
  tools: [{}]
  listing:
    protocol:
      transport: stdio
      handshakes: [initialize]
      capabilities: {tools: {}}
      serverInfo: {name: hotel, version: ""}
  findings: []
