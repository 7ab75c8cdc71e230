- case: a long server name
  servers: {grand-hotel-bookings: [{name: list_every_room_that_is_free_for_one_night}], trains: [{}]}
  findings:
    - {pointer: '/tools/0/name', server: grand-hotel-bookings}

- case: a short server name
  servers: {hotel: [{name: list_every_room_that_is_free_for_one_night}], trains: [{}]}
  findings: []
