- case: 11 deep
  parameter: {items: {items: {items: {items: {items: {items: {items: {items: {items: {type: string}}}}}}}}}}
  findings:
    - {pointer: '/inputSchema'}

- case: 10 deep
  parameter: {items: {items: {items: {items: {items: {items: {items: {items: {type: string}}}}}}}}}
  findings: []
