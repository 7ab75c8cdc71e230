- case: one description
  tools:
    - {name: find_room, description: "Find a room by its number."}
    - {name: fetch_room, description: "Find a room by its number"}
  findings:
    - {pointer: "/description", tool: find_room}
    - {pointer: "/description", tool: fetch_room}

- case: other words
  tools:
    - {name: get_room, description: "Get a room by number."}
    - {name: retrieve_room, description: "Fetches the room with a number."}
  findings:
    - {pointer: "/description"}
    - {pointer: "/description"}

- case: an alias
  tools:
    - {name: get_room, description: "Get a room by number."}
    - {name: fetch_room, description: "Get a room by number. An alias."}
  findings: []

- case: two directions
  tools:
    - {name: miles_to_km, description: "Convert miles to km."}
    - {name: km_to_miles, description: "Convert km to miles."}
  findings: []

- case: two numbers
  tools:
    - {name: "get_ipv4", description: "Get the IPv4 address of a host."}
    - {name: "get_ipv6", description: "Get the IPv6 address of a host."}
  findings: []

- case: a count and a list
  tools:
    - {name: count_rooms, description: "Count the free rooms of a floor."}
    - {name: list_rooms, description: "List the free rooms of a floor."}
  findings: []

- case: two things
  tools:
    - {name: get_room, description: "Get a room by number."}
    - {name: get_suite, description: "Get a suite by number."}
  findings: []

- case: no descriptions
  tools:
    - {name: get_room, description: ""}
    - {name: fetch_room, description: ""}
  findings: []

- case: the same but for an article
  tools:
    - {name: vacancies, description: "List free rooms."}
    - {name: openings, description: "List the free rooms."}
  findings:
    - {pointer: "/description"}
    - {pointer: "/description"}

- case: the same words in another order
  tools:
    - {name: print_bill, description: "Print a guest's bill."}
    - {name: make_paper, description: "Prints the bill of the guest."}
  findings:
    - {pointer: "/description"}
    - {pointer: "/description"}

- case: opposite directions
  tools:
    - {name: c2f, description: "Convert Celsius to Fahrenheit."}
    - {name: f2c, description: "Convert Fahrenheit to Celsius."}
  findings: []
