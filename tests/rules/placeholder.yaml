- case: a note
  tool: {description: "Book a room. TODO: write this."}
  findings:
    - {pointer: "/description", message: "The text holds the placeholder \"TODO: write this.\"."}

- case: nothing else
  parameter: {type: string, description: string}
  findings:
    - {pointer: "/inputSchema/properties/p/description"}

- case: a template
  tool: {description: "Add your description here"}
  findings:
    - {pointer: "/description"}

- case: an object printed
  parameter: {type: string, description: "[object Object]"}
  findings:
    - {pointer: "/inputSchema/properties/p/description"}

- case: a tool about such notes
  tool: {description: "Find TODO comments, and add each as a todo."}
  findings: []

- case: a parameter named description
  tool: {inputSchema: {type: object, properties: {description: {type: string, description: "The description"}}}}
  findings: []

- case: a form's placeholder
  parameter: {type: string, description: "Placeholder text shown in the empty field."}
  findings: []

- case: a template's words
  tool: {description: "Description for this tool goes here"}
  findings:
    - {pointer: "/description"}
