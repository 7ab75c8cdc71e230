- case: 48 characters
  tool: {name: list_every_room_that_is_free_for_one_whole_night}
  findings:
    - {pointer: '/name', clients: [openai, bedrock, claude-code, codex]}

- case: 50 characters are too many for Cursor too
  tool: {name: list_every_room_that_is_free_for_one_whole_night_2}
  clients: [cursor]
  findings:
    - {pointer: '/name'}

- case: 47 characters
  tool: {name: list_every_room_that_is_free_for_one_whole_nigh}
  findings: []

- case: too long even alone, which another rule says
  tool: {name: list_every_room_that_is_free_for_one_whole_night_in_the_north_wing}
  clients: [openai]
  findings: []
