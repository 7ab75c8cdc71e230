- case: values that are refused
  parameter: {type: string, description: "One of 'open', 'pending' or 'solved'.", enum: [open, closed]}
  findings:
    - pointer: "/inputSchema/properties/p"
      message: "The text says that \"p\" may be \"pending\", \"solved\", but the schema's enum is \"open\", \"closed\"."

- case: bare words
  parameter: {type: string, description: "State: open, closed or archived.", enum: [open, closed]}
  findings:
    - {pointer: "/inputSchema/properties/p"}

- case: another case
  parameter: {type: string, description: "Either 'OPEN' or 'CLOSED'.", enum: [open, closed]}
  findings:
    - {pointer: "/inputSchema/properties/p"}

- case: words announced as the values
  parameter: {type: string, description: "Allowed values: opened, shut", enum: [open, closed]}
  findings:
    - {pointer: "/inputSchema/properties/p"}

- case: nothing but a list
  parameter: {type: string, description: "open | closed | draft", enum: [open, closed]}
  findings:
    - {pointer: "/inputSchema/properties/p"}

- case: one value
  parameter: {type: string, description: "Use 'all' for both.", enum: [open, closed]}
  findings:
    - {pointer: "/inputSchema/properties/p"}

- case: a full list that lacks one
  parameter: {type: string, description: "One of open or closed.", enum: [open, closed, draft]}
  findings:
    - {pointer: "/inputSchema/properties/p"}

- case: the same
  parameter: {type: string, description: "'open' (not done) or 'closed'.", enum: [open, closed]}
  findings: []

- case: examples
  parameter: {type: string, description: "Such as 'open' or 'closed'.", enum: [open, closed, draft]}
  findings: []

- case: loose names
  parameter: {type: string, description: "Can be ascending or descending.", enum: [asc, desc]}
  findings: []

- case: a value that is ruled out
  parameter: {type: string, description: "Do not use 'all'.", enum: [open, closed]}
  findings: []

- case: an enum beside free text
  parameter: {description: "'open', 'closed' or 'any text'.", anyOf: [{enum: [open, closed]}, {type: string}]}
  findings: []
