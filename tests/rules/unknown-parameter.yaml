- case: a switch
  tool: {description: "Book a room. Set `with_breakfast` to true for breakfast."}
  findings:
    - {pointer: "/description", subject: with_breakfast}

- case: another style
  tool:
    description: "Book a room. If is_suite is true, two."
    inputSchema: {type: object, properties: {isSuite: {type: boolean}}}
  findings:
    - {pointer: "/description", message: "\"book_room\" has no parameter \"is_suite\". The likely name is \"isSuite\"."}

- case: a plain word
  tool: {description: "Book a room. The `floor` parameter picks a floor."}
  findings:
    - {pointer: "/description"}

- case: a docstring
  tool:
    description: "Book a room.\n\nArgs:\n    room: Its number\n    nights (int): How long\n\nReturns:\n    code: A code"
  findings:
    - {pointer: "/description", subject: nights}

- case: in the instructions
  tool: {}
  listing: {instructions: "Always pass `guest_id` to book_room."}
  findings:
    - {pointer: "/instructions"}

- case: a place for a value
  tool: {description: "Book a room. Give the guest in `guest_name`."}
  findings:
    - {pointer: "/description"}

- case: the name at the source
  tool: {inputSchema: {type: object, properties: {roomId: {type: string, description: "The booking system room_id"}}}}
  findings: []

- case: one that is ruled out
  tool: {description: "Book a room. No api_key argument is needed."}
  findings: []

- case: a real one
  tool: {description: "Book a room. Pass `room` as a number."}
  findings: []

- case: a field of the result
  tool:
    description: "Book a room. Returns room_id."
    inputSchema: {type: object, properties: {roomId: {type: string}}}
  findings: []

- case: a value to pass
  parameter: {type: string, description: "Pass `top_floor` for a view."}
  findings: []

- case: a key of a free-form object
  tool:
    description: "Book a room. Set `late_checkout` to true in the options."
    inputSchema: {type: object, properties: {options: {type: object}}}
  findings: []

- case: a sibling's parameter
  tools:
    - name: list_rooms
      description: "List rooms."
      inputSchema: {type: object, properties: {only_free: {type: boolean}}}
    - {name: book_room, description: "Book a room. First call list_rooms and set `only_free` to true."}
  findings: []

- case: the context in a docstring
  tool: {description: "Book a room.\n\nArgs:\n    ctx: The context\n    room: Its number"}
  findings: []

- case: one of a list
  tool:
    description: "Book. Pass room, guest and lateOut."
    inputSchema: {properties: {room: {type: string}, guest: {type: string}}}
  findings:
    - {pointer: "/description"}

- case: a heading in bold
  tool:
    description: "Book.\n\n**Parameters**\n- `room`: Which.\n- `floor`: Where."
    inputSchema: {properties: {room: {type: string}, guest: {type: string}}}
  findings:
    - {pointer: "/description"}

- case: an example call
  tool:
    description: "Book, as in book_room(room=\"a=1\", floor=2)."
    inputSchema: {properties: {room: {type: string}, guest: {type: string}}}
  findings:
    - {pointer: "/description"}

- case: example arguments
  tool:
    description: "Book. Example: {\"room\": \"4\", \"guest\": \"Ada\", \"floor\": 2}"
    inputSchema: {properties: {room: {type: string}, guest: {type: string}}}
  findings:
    - {pointer: "/description"}

- case: an example result
  tool:
    description: "Book. Example result: {\"room\": \"4\", \"guest\": \"Ada\", \"is_paid\": true}"
    inputSchema: {properties: {room: {type: string}, guest: {type: string}}}
  findings: []

- case: a value that is handed on
  tool:
    description: "Book. Pass the `room_code` of a search as `room`."
    inputSchema: {properties: {room: {type: string}, guest: {type: string}}}
  findings: []

- case: a plain word that is switched on
  tool:
    description: "Book. A clash is refused unless you pass force=true."
    inputSchema: {properties: {room: {type: string}, guest: {type: string}}}
  findings:
    - {pointer: "/description"}

- case: a field of the response
  tool:
    description: "Book. If is_held is true in the response, pay soon."
    inputSchema: {properties: {room: {type: string}, guest: {type: string}}}
  findings: []

- case: a plain word that is called a parameter
  tool:
    description: "Book. Use the floor parameter to go higher."
    inputSchema: {properties: {room: {type: string}, guest: {type: string}}}
  findings:
    - {pointer: "/description"}

- case: a plain word that names none
  tool:
    description: "Book. Give the room in the first argument."
    inputSchema: {properties: {room: {type: string}, guest: {type: string}}}
  findings: []
