- case: a renamed tool
  tools:
    - {name: list_rooms, description: "List the rooms."}
    - {name: book_room, description: "Book a room. Call `list_all_rooms` first."}
  findings:
    - {pointer: "/description", message: "There is no tool \"list_all_rooms\". The likely name is \"list_rooms\"."}

- case: a bare name
  tools:
    - {name: list_rooms, description: "List the rooms."}
    - {name: book_room, description: "Book a room. Use get_rates to see prices."}
  findings:
    - {pointer: "/description", subject: get_rates}

- case: another style
  tools:
    - {name: list_rooms, description: "List the rooms."}
    - {name: book_room, description: "Book a room that you found with listRooms."}
  findings:
    - {pointer: "/description"}

- case: the second of two
  tools:
    - {name: list_rooms, description: "List the rooms."}
    - {name: book_room, description: "Book a room. See list_rooms or list_suites."}
  findings:
    - {pointer: "/description", subject: list_suites}

- case: in a parameter
  parameter: {type: string, description: "A number, as returned by find_rooms."}
  findings:
    - {pointer: "/inputSchema/properties/p/description"}

- case: in the instructions and a prompt
  tools:
    - {name: list_rooms, description: "List the rooms."}
    - {name: book_room, description: "Book a room."}
  listing:
    instructions: "Start with the `sign_in` tool."
    prompts:
      - {name: plan, description: "Plans a stay using search_hotels."}
  findings:
    - {pointer: "/instructions"}
    - {pointer: "/prompts/0/description"}

- case: dotted names
  tools:
    - {name: "rooms.book", description: "Book a room. Call rooms.find first; see rooms.json."}
  findings:
    - {pointer: "/description", subject: "rooms.find"}

- case: a sibling
  tools:
    - {name: list_rooms, description: "List the rooms."}
    - {name: book_room, description: "Book a room. Call `list_rooms` first."}
  findings: []

- case: a prompt
  tools:
    - {name: list_rooms, description: "List the rooms."}
    - {name: book_room, description: "Book a room. See `create_plan`."}
  listing: {prompts: [{name: create_plan}]}
  findings: []

- case: a field of the result
  tools:
    - {name: list_rooms, description: "List the rooms."}
    - {name: book_room, description: "Book a room. Rooms are sorted by created_at."}
  findings: []

- case: a tool that is gone
  tools:
    - {name: list_rooms, description: "List the rooms."}
    - {name: book_room, description: "Book a room. Replaces the `reserve_room` tool."}
  findings: []

- case: another server's tool
  tools:
    - {name: list_rooms, description: "List the rooms."}
    - {name: book_room, description: "Book a room. Save the receipt with the filesystem server's write_file tool."}
  findings: []

- case: a method of an API
  tools:
    - {name: list_rooms, description: "List the rooms."}
    - {name: book_room, description: "Book a room through the create_booking endpoint."}
  findings: []

- case: a partial list
  tools:
    - {name: list_rooms, description: "List the rooms."}
    - {name: book_room, description: "Book a room. Call `get_rates` first."}
  listing: {has_more_pages: true}
  findings: []

- case: a function of another language
  tool: {description: "Book a room. Call refresh_rates() in SQL afterwards."}
  findings: []

- case: too many names that fit
  tools:
    - {name: update_room_rate}
    - {name: update_room_size}
    - {name: update_room_view}
    - {name: list_guests, description: "List the guests. Use the `update_room` tool to move one."}
  findings:
    - {pointer: "/description", message: "There is no tool \"update_room\"."}

- case: names that end with their verb
  tools:
    - {name: room_list, description: "List the rooms."}
    - {name: guest_list, description: "List the guests; see rate_list for prices."}
  findings:
    - {pointer: "/description"}

- case: a step to run first
  tool: {description: "Book a room. Run vacate_room before this."}
  findings:
    - {pointer: "/description"}

- case: a successor
  tools:
    - {name: list_rooms, description: "List the rooms."}
    - {name: book_room, description: "Deprecated: switch to reserve_room."}
  findings:
    - {pointer: "/description"}

- case: an opposite
  tools:
    - {name: list_rooms, description: "List the rooms."}
    - {name: block_room, description: "Block a room. Undo it with unblock_room."}
  findings:
    - {pointer: "/description"}

- case: how it works inside
  tools:
    - {name: list_rooms, description: "List the rooms."}
    - {name: lock_room, description: "Locks a room by calling door_ctl_engage()."}
  findings: []

- case: a tool of a server that may be there
  tools:
    - {name: list_rooms, description: "List the rooms."}
    - {name: book_room, description: "If a diary server is there, add it with its add_event tool."}
  findings: []
