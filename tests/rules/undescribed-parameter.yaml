- case: one of two
  tool:
    inputSchema: {type: object, properties: {room: {type: string, description: The number on the door.}, nights: {type: integer}}}
  findings:
    - {pointer: /tools/0/inputSchema/properties/nights, message: book_room does not describe nights.}

- case: described in the tool's description
  tool: {description: "Book a room.\n\nArgs:\n  room: The number on the door."}
  findings: []
