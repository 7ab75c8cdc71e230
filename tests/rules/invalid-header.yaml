- case: a space
  parameter: {type: string, x-mcp-header: My Region}
  findings:
    - {pointer: '/inputSchema/properties/p/x-mcp-header'}

- case: on a number
  parameter: {type: number, x-mcp-header: Price}
  findings:
    - {pointer: '/inputSchema/properties/p/x-mcp-header'}

- case: inside an array
  parameter: {type: array, items: {type: string, x-mcp-header: Tag}}
  findings:
    - {pointer: '/inputSchema/properties/p/items/x-mcp-header'}

- case: on a nested integer
  parameter: {type: object, properties: {a: {type: integer, x-mcp-header: Floor}}}
  findings: []
