- case: both
  tool:
    inputSchema: {type: object, properties: {p: {type: string, description: "The room.", default: "12"}}, required: [p]}
  findings:
    - {pointer: "/inputSchema/properties/p"}

- case: a fixed value
  tool:
    inputSchema:
      type: object
      properties: {p: {type: string, description: "The kind.", const: room, default: room}}
      required: [p]
  findings: []

- case: optional
  parameter: {type: string, description: "The room.", default: "12"}
  findings: []
