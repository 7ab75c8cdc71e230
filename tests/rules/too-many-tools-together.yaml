- case: 129 in all
  servers: {hotel: [{copies: 60}], trains: [{name: book_seat, copies: 69}]}
  clients: [openai, anthropic, gemini]
  findings:
    - {pointer: '/tools', server: trains, clients: [openai]}

- case: 128 in all
  servers: {hotel: [{copies: 60}], trains: [{name: book_seat, copies: 68}]}
  clients: [openai, anthropic, gemini]
  findings: []
