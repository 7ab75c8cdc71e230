- case: a copy
  tools:
    - {name: create_room, description: "Create a room."}
    - {name: delete_room, description: "Create a room."}
  findings:
    - {pointer: "/description", tool: delete_room, message: "The description is about \"create_room\", not this tool."}

- case: a reworded copy
  tools:
    - {name: create_room, description: "Add a room to the hotel."}
    - {name: delete_room, description: "Creates a new room."}
  findings:
    - {pointer: "/description", tool: delete_room}

- case: a switch
  tools:
    - {name: enable_wifi, description: "Turn the wifi on."}
    - {name: disable_wifi, description: "Turn the wifi on."}
  findings:
    - {pointer: "/description", tool: disable_wifi}

- case: a swap
  tools:
    - {name: list_guests, description: "List the invoices of a month."}
    - {name: list_invoices, description: "List the guests of a night."}
  findings:
    - {pointer: "/description"}
    - {pointer: "/description"}

- case: a synonym
  tools:
    - {name: list_rooms, description: "Get the rooms of a floor."}
    - {name: get_room, description: "Get one room."}
  findings: []

- case: a label in the name
  tools:
    - {name: search_rooms, description: "Search rooms."}
    - {name: search_combined, description: "Search rooms and suites at once."}
  findings: []

- case: a reader's description on a writer
  tools:
    - {name: guest_roll, description: "Who is in the house tonight."}
    - {name: cancel_booking, description: "Who is in the house tonight."}
  findings:
    - {pointer: "/description"}
