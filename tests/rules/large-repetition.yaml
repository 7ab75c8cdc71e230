- case: a nested string
  parameter: {type: array, items: {type: string, maxLength: 2000}}
  findings:
    - {pointer: '/inputSchema/properties/p/items/maxLength', severity: warning}

- case: a parameter
  parameter: {type: string, maxLength: 65536}
  findings:
    - {pointer: '/inputSchema/properties/p/maxLength', severity: note}

- case: just under
  parameter: {type: array, items: {type: string}, maxItems: 1999}
  findings: []
