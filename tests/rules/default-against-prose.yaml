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

- case: a count of results
  tool:
    description: "Lists 25 results by default."
    inputSchema: {properties: {limit: {type: integer, default: 10, maximum: 40}}}
  findings:
    - {pointer: "/inputSchema/properties/limit"}

- case: the same count
  tool:
    description: "Lists 10 results by default."
    inputSchema: {properties: {limit: {type: integer, default: 10, maximum: 40}}}
  findings: []

- case: a number in words
  parameter: {type: integer, description: "Nights. If omitted, books three nights.", default: 1}
  findings:
    - {pointer: "/inputSchema/properties/p"}

- case: a value of the enum
  tool:
    description: "Prices are in euros by default."
    inputSchema: {properties: {currency: {enum: [euros, pounds], default: pounds}}}
  findings:
    - {pointer: "/inputSchema/properties/currency"}

- case: a switch
  tool:
    description: "Suites are left out by default."
    inputSchema: {properties: {include_suites: {type: boolean, default: true}}}
  findings:
    - {pointer: "/inputSchema/properties/include_suites"}

- case: a switch that hides
  tool:
    description: "Suites are left out by default."
    inputSchema: {properties: {skip_suites: {type: boolean, default: true}}}
  findings: []

- case: a table
  tool:
    description: "Book.\n| Parameter | Default |\n|---|---|\n| `limit` | 5 |"
    inputSchema: {properties: {limit: {type: integer, default: 10, maximum: 40}}}
  findings:
    - {pointer: "/inputSchema/properties/limit"}

- case: in its absence
  tool:
    description: "If no wing is given, EAST is used."
    inputSchema: {properties: {wing: {type: string, default: WEST}}}
  findings:
    - {pointer: "/inputSchema/properties/wing"}

- case: a time of something else
  tool:
    description: "Deposits lapse after 30 days by default."
    inputSchema: {properties: {days: {type: integer, default: 7}}}
  findings: []

- case: a typographic minus
  parameter: {type: number, description: "Freezer setting, −18 by default.", default: -18}
  findings: []

- case: arguments after a line that opens with Returns
  tool:
    description: "Rooms.\nReturns the free ones.\nArgs:\n  limit: Defaults to 5."
    inputSchema: {properties: {limit: {type: integer, default: 10, maximum: 40}}}
  findings:
    - {pointer: "/inputSchema/properties/limit"}

- case: when it is left out
  tool:
    description: "Sorted by price if sort_by is left out."
    inputSchema: {properties: {sort_by: {enum: [price, floor], default: floor}}}
  findings:
    - {pointer: "/inputSchema/properties/sort_by"}

- case: a limit after the default
  parameter: {type: integer, description: "One week by default, 60 days at most.", default: 7}
  findings: []

- case: a time of day
  parameter: {type: integer, description: "The hour, 3 pm by default.", default: 15}
  findings: []
