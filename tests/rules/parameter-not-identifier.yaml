- case: a hyphen
  tool: {inputSchema: {type: object, properties: {start-date: {type: string}}}}
  findings:
    - {pointer: '/inputSchema/properties/start-date', severity: warning}

- case: a nested name that starts with a digit
  parameter: {type: object, properties: {2nd: {type: string}}}
  findings:
    - {pointer: '/inputSchema/properties/p/properties/2nd', severity: note}

- case: an identifier
  tool: {inputSchema: {type: object, properties: {start_date2: {type: string}}}}
  findings: []
