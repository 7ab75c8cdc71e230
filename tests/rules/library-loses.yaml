- case: a free-form object, whose fix would break another library
  tool: {inputSchema: {type: object, properties: {filter: {type: object}}, required: [filter]}}
  findings:
    - pointer: /inputSchema/properties/filter
      clients: [langchain-gemini, pydantic-ai, crewai]
      fix: >-
        Declare its fields, or take a string that holds JSON. Beware: where an object with fields is nested in the
        input, llama-index 0.6.0 drops its fields.
- case: an optional parameter
  parameter: {type: string}
  findings: [{pointer: /inputSchema/properties/p, clients: [smolagents], subject: optional}]
- case: an optional parameter that may be null
  parameter: {anyOf: [{type: string}, {type: "null"}]}
  findings: []
- case: only the tools past the first page
  tools:
    - {inputSchema: {type: object, properties: {}}}
    - {inputSchema: {type: object, properties: {}}, name: cancel_room}
  listing: {first_page_size: 1}
  findings: [{pointer: "", tool: cancel_room, subject: later-page}]
