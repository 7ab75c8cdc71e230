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

- case: a list in the description
  tool:
    description: "Change the bed to single, double or king."
    inputSchema: {properties: {bed: {enum: [single, double, bunk]}}}
  findings:
    - {pointer: "/inputSchema/properties/bed"}

- case: bullets
  tool:
    description: "The beds:\n- `single`\n- `double`\n- `king`"
    inputSchema: {properties: {bed: {enum: [single, double, bunk]}}}
  findings:
    - {pointer: "/inputSchema/properties/bed"}

- case: a legend
  parameter: {description: "1 = cot, 2 = bed, 3 = sofa.", enum: [1, 2]}
  findings:
    - {pointer: "/inputSchema/properties/p"}

- case: a choice that shares no value
  parameter: {description: "Must be small, medium or large.", enum: [single, double]}
  findings:
    - {pointer: "/inputSchema/properties/p"}

- case: names of formats
  tool:
    description: "Print the bill as PDF, Markdown or Excel."
    inputSchema: {properties: {kind: {enum: [pdf, md, xlsx]}}}
  findings: []

- case: a list of other things
  tool:
    description: "Sorted by price, floor and view."
    inputSchema: {properties: {bed: {enum: [single, double, bunk]}}}
  findings: []
