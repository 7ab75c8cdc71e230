- case: a closed root is a warning, with the version and the upstream issue
  tool: {inputSchema: {type: object, properties: {}, additionalProperties: false}}
  findings:
    - pointer: /inputSchema
      severity: warning
      clients: [google-genai]
      subject: boolean-additional-properties
      message: "An object sets additionalProperties to true or false: google-genai 3.12.0 raises an error."
      source: https://github.com/googleapis/python-genai/issues/2393
- case: it is an error for a client that is named
  clients: [google-genai]
  tool: {inputSchema: {type: object, properties: {}, additionalProperties: false}}
  findings: [{pointer: /inputSchema, severity: error}]
- case: it is nothing when only other clients are named
  clients: [crewai, openai]
  tool: {inputSchema: {type: object, properties: {}, additionalProperties: false}}
  findings: []
- case: one cause in two places is one finding
  tool:
    inputSchema: {type: object, properties: {to: {type: string, format: email}, cc: {type: string, format: email}}}
  findings:
    - pointer: /inputSchema/properties/to
      pointers: [/inputSchema/properties/to, /inputSchema/properties/cc]
      clients: [autogen]
- case: the same format on an array's items does no harm
  parameter: {type: array, items: {type: string, format: email}}
  findings: []
- case: a library that drops an object never meets what is in it
  clients: [llama-index]
  parameter: {type: object, properties: {_id: {type: string}}}
  findings: []
