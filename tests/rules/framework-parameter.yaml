- case: a context
  tool: {inputSchema: {type: object, properties: {ctx: {title: Ctx, type: string}}}}
  findings:
    - {pointer: "/inputSchema/properties/ctx"}

- case: a method with variable arguments
  tool: {inputSchema: {type: object, properties: {self: {}, args: {type: array}, kwargs: {type: string}}}}
  findings:
    - {pointer: "/inputSchema/properties/args"}
    - {pointer: "/inputSchema/properties/kwargs"}
    - {pointer: "/inputSchema/properties/self"}

- case: described as the framework
  tool: {inputSchema: {type: object, properties: {context: {description: "The MCP context, injected."}}}}
  findings:
    - {pointer: "/inputSchema/properties/context"}

- case: a signal
  tool: {inputSchema: {type: object, properties: {abortSignal: {type: string}}}}
  findings:
    - {pointer: "/inputSchema/properties/abortSignal"}

- case: a command's arguments
  tool: {inputSchema: {type: object, properties: {args: {type: array, items: {type: string}}}}}
  findings: []

- case: a described context
  tool:
    inputSchema:
      type: object
      properties: {ctx: {type: integer, description: "Lines around each match."}, context: {type: string}}
  findings: []

- case: explained in a docstring
  tool:
    description: "Book a room.\n\nArgs:\n    context: Injected by the framework."
    inputSchema: {type: object, properties: {context: {type: object}}}
  findings:
    - {pointer: "/inputSchema/properties/context"}
