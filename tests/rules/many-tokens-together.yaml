- case: hundreds of small tools
  servers: {hotel: [{copies: 300}], trains: [{name: book_seat, copies: 500}]}
  findings:
    - {pointer: '/tools', server: trains}

- case: two small servers
  servers: {hotel: [{}], trains: [{name: book_seat}]}
  findings: []
