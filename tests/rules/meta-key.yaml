- case: reserved
  tool: {_meta: {dev.mcp/x: 1}}
  findings:
    - {pointer: '/_meta/dev.mcp~1x'}

- case: a space
  tool: {_meta: {my key: 1}}
  findings:
    - {pointer: '/_meta/my key'}

- case: mcp as a later label
  tool: {_meta: {com.example.mcp/key: 1, ui: {}}}
  findings: []
