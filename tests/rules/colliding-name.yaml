- case: on both servers
  servers: {hotel: [{name: list_rooms}, {name: search}], trains: [{name: search}]}
  findings:
    - {pointer: '/tools/1/name', server: hotel, message: '"search" is also a tool of "trains".'}
    - {pointer: '/tools/0/name', server: trains, message: '"search" is also a tool of "hotel".'}

- case: twice on one server
  servers: {hotel: [{name: search}, {name: search}], trains: [{}]}
  findings: []
