- case: a password
  parameter: {type: object, properties: {doorPassword: {type: string}}}
  findings:
    - {pointer: '/inputSchema/properties/p/properties/doorPassword'}

- case: a cursor and a switch
  parameter: {type: object, properties: {page_token: {type: string}, password: {type: boolean}}}
  findings: []

- case: in the output
  tool: {outputSchema: {type: object, properties: {password: {type: string}}}}
  findings: []
