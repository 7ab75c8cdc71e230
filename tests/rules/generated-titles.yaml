- case: pydantic
  tool:
    inputSchema: {type: object, properties: {room_id: {title: "Room Id", type: string}}, title: book_roomArguments}
  findings:
    - pointer: "/inputSchema/properties/room_id/title"
      pointers: ["/inputSchema/properties/room_id/title", "/inputSchema/title"]
      tokens: 11

- case: a title that says more
  tool: {inputSchema: {type: object, properties: {n: {title: Nights, type: integer}}}}
  findings: []

- case: a parameter named title
  tool: {inputSchema: {type: object, properties: {title: {type: string}}}}
  findings: []
