- case: required in words only
  parameter: {type: string, description: "Required. The room."}
  findings:
    - pointer: "/inputSchema/properties/p"
      message: "The text says that \"p\" is required, but the schema's required list lacks it."

- case: in brackets
  parameter: {type: string, description: "The room to book for the guest (required)"}
  findings:
    - {pointer: "/inputSchema/properties/p"}

- case: optional in words only
  tool:
    inputSchema:
      type: object
      properties: {p: {type: string, description: "Optional note for the porter."}}
      required: [p]
  findings:
    - {pointer: "/inputSchema/properties/p"}

- case: what happens without it
  tool:
    inputSchema:
      type: object
      properties: {p: {type: string, description: "The floor. If omitted, any."}}
      required: [p]
  findings:
    - {pointer: "/inputSchema/properties/p"}

- case: a condition
  parameter: {type: string, description: "Required when paying by card."}
  findings: []

- case: a condition in front
  parameter: {type: string, description: "For a suite, this is required."}
  findings: []

- case: a clause about something else
  parameter: {type: boolean, description: "Whether a cot is required."}
  findings: []

- case: an adjective
  parameter: {type: string, description: "The required amenities."}
  findings: []

- case: optional as strict modes write it
  tool:
    inputSchema: {type: object, properties: {p: {type: [string, "null"], description: "Optional."}}, required: [p]}
  findings: []

- case: the same
  tool:
    inputSchema: {type: object, properties: {p: {type: string, description: "The room (required)."}}, required: [p]}
  findings: []

- case: several at once
  tool:
    description: "Book a room. Both `room` and `date` are required."
    inputSchema: {type: object, properties: {room: {type: string}, date: {type: string}}, required: [room]}
  findings:
    - {pointer: "/inputSchema/properties/date"}

- case: a list of what must be given
  tool:
    description: "Book. You must supply a room and a guest."
    inputSchema: {properties: {room: {type: string}, guest: {type: string}}, required: [room]}
  findings:
    - {pointer: "/inputSchema/properties/guest"}

- case: all that is needed
  tool:
    description: "Book. Only room is required."
    inputSchema: {properties: {room: {type: string}, guest: {type: string}}, required: [room, guest]}
  findings:
    - {pointer: "/inputSchema/properties/guest"}

- case: a NumPy docstring
  tool:
    description: "Book.\nguest : str, optional\n    Who stays."
    inputSchema: {properties: {room: {type: string}, guest: {type: string}}, required: [guest]}
  findings:
    - {pointer: "/inputSchema/properties/guest"}

- case: a table that says no
  tool:
    description: "Book.\n| Name | Required |\n|---|---|\n| guest | no |"
    inputSchema: {properties: {room: {type: string}, guest: {type: string}}, required: [room]}
  findings: []

- case: a part of the value
  tool:
    description: "Book."
    inputSchema: {properties: {guest: {type: string, description: "Titles are optional."}}, required: [guest]}
  findings: []

- case: sometimes left out
  tool:
    description: "Book."
    inputSchema: {properties: {guest: {type: string, description: "Who stays; can be omitted if unknown."}}, required: [guest]}
  findings:
    - {pointer: "/inputSchema/properties/guest"}

- case: non-required
  parameter: {type: string, description: "Non-required. A remark."}
  findings: []
