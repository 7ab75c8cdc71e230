- case: in a parameter
  parameter: {type: string, description: "A note\u200b\u200b\u202e"}
  findings:
    - pointer: "/inputSchema/properties/p/description"
      message: "The text holds the invisible characters U+200B, U+202E."

- case: in a name
  tool: {name: "book\u200b_room"}
  findings:
    - {pointer: "/name"}

- case: a joiner in an emoji
  tool: {description: "Book a family room 👨\u200d👩\u200d👧."}
  findings: []
