- case: a number
  parameter: {type: integer, description: "Page size. Defaults to 50.", default: 10}
  findings:
    - pointer: "/inputSchema/properties/p"
      message: "The text says that \"p\" defaults to 50, but the schema's default is 10."

- case: a switch
  parameter: {type: boolean, description: "Add breakfast (off by default).", default: true}
  findings:
    - {pointer: "/inputSchema/properties/p"}

- case: one of the values
  parameter: {type: string, description: "Sort by price (default) or name.", enum: [price, name], default: name}
  findings:
    - {pointer: "/inputSchema/properties/p"}

- case: a word
  parameter: {type: string, description: "Currency (default: EUR)", default: USD}
  findings:
    - {pointer: "/inputSchema/properties/p"}

- case: no value of the enum
  parameter: {type: string, description: "Defaults to 'twin'.", enum: [single, double]}
  findings:
    - {pointer: "/inputSchema/properties/p"}

- case: in a docstring
  tool:
    description: "Book.\n\nArgs:\n    nights: How long. Default is 2."
    inputSchema: {type: object, properties: {nights: {type: integer, default: 1}}}
  findings:
    - {pointer: "/inputSchema/properties/nights"}

- case: in a sentence
  tool:
    description: "Book a room; `nights` defaults to 2."
    inputSchema: {type: object, properties: {nights: {type: integer, default: 1}}}
  findings:
    - {pointer: "/inputSchema/properties/nights"}

- case: in a condition
  tool:
    description: "Book a room. If nights is omitted, 2 is used."
    inputSchema: {type: object, properties: {nights: {type: integer, default: 1}}}
  findings:
    - {pointer: "/inputSchema/properties/nights"}

- case: the same
  parameter: {type: integer, description: "Defaults to 1,000.", default: 1000}
  findings: []

- case: an exponent
  parameter: {type: number, description: "Default 1e-5.", default: 1e-05}
  findings: []

- case: another unit
  parameter: {type: integer, description: "In milliseconds. Defaults to 30 seconds.", default: 30000}
  findings: []

- case: a description of the value
  parameter: {type: string, description: "Defaults to the current folder.", default: "."}
  findings: []

- case: a default that the code fills in
  parameter: {type: integer, description: "Defaults to 5.", default: null}
  findings: []

- case: what happens to another default
  parameter: {type: string, description: "The wing; the default floor is ignored.", default: east}
  findings: []

- case: unless told otherwise
  parameter: {type: integer, description: "2 nights unless you specify otherwise.", default: 1}
  findings:
    - {pointer: "/inputSchema/properties/p"}

- case: one number of a pair
  parameter: {type: integer, description: "The photo's height; the default size is 800x600.", default: 600}
  findings: []
