- case: a maximum
  parameter: {type: integer, description: "Page size, at most 500.", maximum: 100}
  findings:
    - pointer: "/inputSchema/properties/p"
      message: "The text says that \"p\" is at most 500, but the schema's maximum is 100."

- case: a range
  parameter: {type: integer, description: "Stars (0-5).", minimum: 1, maximum: 5}
  findings:
    - {pointer: "/inputSchema/properties/p", subject: "p minimum"}

- case: a length
  parameter: {type: string, description: "A note of up to 200 characters.", maxLength: 80}
  findings:
    - {pointer: "/inputSchema/properties/p"}

- case: a count of items
  parameter: {type: array, description: "Between 1 and 8 guests.", items: {type: string}, minItems: 1, maxItems: 4}
  findings:
    - {pointer: "/inputSchema/properties/p"}

- case: the same
  parameter: {type: integer, description: "From 1 to 100.", minimum: 1, maximum: 100}
  findings: []

- case: a strict bound
  parameter: {type: integer, description: "Must be less than 10.", maximum: 9}
  findings: []

- case: an exclusive bound
  parameter: {type: integer, description: "At least 1.", exclusiveMinimum: 0}
  findings: []

- case: another unit
  parameter: {type: integer, description: "Seconds, up to 2 hours.", maximum: 7200}
  findings: []

- case: advice
  parameter: {type: integer, description: "Typically 5-10.", minimum: 1, maximum: 50}
  findings: []

- case: a special value
  parameter: {type: integer, description: "1 to 50, or 0 for all.", minimum: 0, maximum: 50}
  findings: []

- case: a date
  parameter: {type: integer, description: "Days since 2020-01-01.", minimum: 0, maximum: 9000}
  findings: []

- case: a limit per page
  parameter: {type: integer, description: "As many as 80 per page.", maximum: 50}
  findings:
    - {pointer: "/inputSchema/properties/p"}

- case: a unit that names the parameter
  tool:
    description: "Book a room for up to 9 guests."
    inputSchema: {properties: {guests: {type: array, maxItems: 4}}}
  findings:
    - {pointer: "/inputSchema/properties/guests"}

- case: the only list
  tool:
    description: "Takes up to 90 in one call."
    inputSchema: {properties: {rooms: {type: array, maxItems: 20}}}
  findings:
    - {pointer: "/inputSchema/properties/rooms"}

- case: a length in the description
  tool:
    description: "A note may be as long as 900 characters."
    inputSchema: {properties: {note: {type: string, maxLength: 200}}}
  findings:
    - {pointer: "/inputSchema/properties/note"}

- case: the default, put as a limit
  tool:
    description: "Returns up to 10 results."
    inputSchema: {properties: {limit: {type: integer, default: 10, maximum: 40}}}
  findings: []

- case: a rule about something else
  tool:
    description: "A guest can have at most 3 items in the safe."
    inputSchema: {properties: {limit: {type: integer, default: 10, maximum: 40}}}
  findings: []

- case: weeks in minutes
  parameter: {type: integer, description: "At most two weeks.", maximum: 20160}
  findings: []

- case: numbers in bold
  parameter: {type: integer, description: "Between **1** and **9**.", minimum: 1, maximum: 4}
  findings:
    - {pointer: "/inputSchema/properties/p"}

- case: a scale
  tool:
    description: "Rate the stay on a scale of 1 to 10."
    inputSchema: {properties: {stars: {type: integer, minimum: 1, maximum: 5}}}
  findings:
    - {pointer: "/inputSchema/properties/stars"}

- case: a metric prefix
  parameter: {type: integer, description: "Watts, up to 2 kW.", maximum: 2000}
  findings: []

- case: what someone may do
  tool:
    description: "Guests may leave up to 3 items at the desk."
    inputSchema: {properties: {limit: {type: integer, maximum: 40}}}
  findings: []
