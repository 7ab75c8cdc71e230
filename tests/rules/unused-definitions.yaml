- case: unused
  tool:
    inputSchema:
      type: object
      properties: {room: {type: string}}
      $defs: {Suite: {type: object, properties: {beds: {type: integer}}}, Floor: {$ref: "#/$defs/Suite"}}
  findings:
    - {pointer: "/inputSchema/$defs", tokens: 22, message: "Nothing refers to the definitions \"Floor\", \"Suite\"."}

- case: in an output
  tool:
    outputSchema: {type: object, properties: {}, $defs: {Suite: {type: object, properties: {beds: {type: integer}}}}}
  findings:
    - {pointer: "/outputSchema/$defs", severity: note}

- case: used
  tool:
    inputSchema:
      type: object
      properties: {room: {$ref: "#/$defs/Suite"}}
      $defs: {Suite: {type: object, properties: {beds: {type: integer}}}}
  findings: []
