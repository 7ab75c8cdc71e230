- case: the largest 64-bit integer
  parameter: {type: integer, maximum: 9223372036854775807}
  findings:
    - {pointer: '/inputSchema/properties/p/maximum'}

- case: as JavaScript rounds the smallest
  parameter: {type: integer, minimum: -9223372036854776000}
  findings:
    - {pointer: '/inputSchema/properties/p/minimum'}

- case: the largest safe integer
  parameter: {type: integer, maximum: 9007199254740991}
  findings: []

- case: the largest float
  parameter: {type: number, maximum: 1.7e+308}
  findings: []
