- case: in another case
  tool: {inputSchema: {type: object, properties: {a: {type: string, x-mcp-header: Region}, p: {type: string, x-mcp-header: REGION}}}}
  findings:
    - {pointer: '/inputSchema/properties/p/x-mcp-header'}

- case: two names
  tool: {inputSchema: {type: object, properties: {a: {type: string, x-mcp-header: Region}, p: {type: string, x-mcp-header: Floor}}}}
  findings: []
