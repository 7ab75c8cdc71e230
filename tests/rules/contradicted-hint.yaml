- case: a deleter marked read-only
  tool: {name: delete_room, description: "Delete a room.", annotations: {readOnlyHint: true}}
  findings:
    - {pointer: "/annotations/readOnlyHint", message: "readOnlyHint is true, but the tool says that it will delete."}

- case: a verb at the end of a name, and no description
  tool: {name: room_delete, description: "", annotations: {readOnlyHint: true}}
  findings:
    - {pointer: "/annotations/readOnlyHint"}

- case: a reader that also writes
  tool:
    name: get_message
    description: "Fetch the next message and mark it as read."
    annotations: {readOnlyHint: true}
  findings:
    - {pointer: "/annotations/readOnlyHint"}

- case: a write in a later sentence
  tool:
    name: get_message
    description: "Fetches a message. Also deletes it from the queue."
    annotations: {readOnlyHint: true}
  findings:
    - {pointer: "/annotations/readOnlyHint"}

- case: a reader marked as a destroyer
  tool: {name: list_rooms, description: "List the rooms.", annotations: {readOnlyHint: false, destructiveHint: true}}
  findings:
    - {pointer: "/annotations/destructiveHint"}
    - {pointer: "/annotations/readOnlyHint"}

- case: a harmless deleter
  tool:
    name: purge_logs
    description: "Permanently purges old logs."
    annotations: {readOnlyHint: false, destructiveHint: false}
  findings:
    - {pointer: "/annotations/destructiveHint"}

- case: a harmless overwrite
  tool:
    name: save_menu
    description: "Save the menu, overwriting the one before."
    annotations: {destructiveHint: false}
  findings:
    - {pointer: "/annotations/destructiveHint"}

- case: a sender that is safe to repeat
  tool: {name: send_invoice, description: "Send an invoice to a guest.", annotations: {idempotentHint: true}}
  findings:
    - {pointer: "/annotations/idempotentHint"}

- case: idempotent in words only
  tool: {name: set_rate, description: "Set a rate. Safe to retry.", annotations: {idempotentHint: false}}
  findings:
    - {pointer: "/annotations/idempotentHint"}

- case: a closed world
  tool: {name: search_web, description: "Search the web for hotels.", annotations: {openWorldHint: false}}
  findings:
    - {pointer: "/annotations/openWorldHint"}

- case: an open world
  tool: {name: sum_bill, description: "Sum a bill. Works offline.", annotations: {openWorldHint: true}}
  findings:
    - {pointer: "/annotations/openWorldHint"}

- case: an honest deleter
  tool:
    name: delete_room
    description: "Delete a room."
    annotations: {readOnlyHint: false, destructiveHint: true, idempotentHint: true}
  findings: []

- case: a preview
  tool:
    name: delete_preview
    description: "Show what deleting a room would remove."
    annotations: {readOnlyHint: true}
  findings: []

- case: a list of deleted things
  tool: {name: list_deleted_rooms, description: "List created and deleted rooms.", annotations: {readOnlyHint: true}}
  findings: []

- case: a noun that can be a verb
  tool: {name: post_search, description: "Search the posts.", annotations: {readOnlyHint: true}}
  findings: []

- case: a description that opens with such a noun
  tool: {name: stop_times, description: "Stop times of a bus.", annotations: {readOnlyHint: true}}
  findings: []

- case: a pure function
  tool: {name: add, description: "Add two numbers.", annotations: {readOnlyHint: true, idempotentHint: true}}
  findings: []

- case: advice to the model
  tool: {name: get_room, description: "Get a room. Set the floor to narrow it down.", annotations: {readOnlyHint: true}}
  findings: []

- case: a reader with a side effect
  tool: {name: read_mail, description: "Read a mail. It is marked as seen.", annotations: {readOnlyHint: false}}
  findings: []

- case: the trash
  tool:
    name: delete_note
    description: "Delete a note by moving it to the trash."
    annotations: {destructiveHint: false}
  findings: []

- case: a guarded creation
  tool: {name: create_folder, description: "Create a new folder unless it exists.", annotations: {idempotentHint: true}}
  findings: []

- case: a destructive word that is only the topic
  tool: {name: drop_rates, description: "Odds of each item in a chest.", annotations: {readOnlyHint: true}}
  findings: []

- case: a check that changes something
  tool: {name: key_checker, description: "Check a room key out.", annotations: {readOnlyHint: false}}
  findings: []

- case: starting a job
  tool: {name: night_audit, description: "Triggers the night audit.", annotations: {readOnlyHint: true}}
  findings:
    - {pointer: "/annotations/readOnlyHint"}

- case: an export to a file
  tool: {name: export_rooms, description: "Export the rooms to a CSV file.", annotations: {readOnlyHint: true}}
  findings:
    - {pointer: "/annotations/readOnlyHint", message: "readOnlyHint is true, but the tool says that it will write."}

- case: an export that is returned
  tool: {name: export_rooms, description: "Export the rooms as CSV.", annotations: {readOnlyHint: true}}
  findings: []

- case: a list of verbs that opens with a read
  tool: {name: menu_editor, description: "View, create, and edit menus.", annotations: {readOnlyHint: false}}
  findings: []

- case: an unknown verb, and what comes back
  tool: {name: minibar_restock, description: "Restock a minibar. Returns the bill.", annotations: {readOnlyHint: false}}
  findings: []

- case: a method that is applied
  tool: {name: price_advice, description: "Apply pricing models to a season.", annotations: {readOnlyHint: true}}
  findings: []

- case: a text that is created
  tool: {name: generate_letter, description: "Generate a letter. Creates a draft.", annotations: {readOnlyHint: true}}
  findings: []

- case: drag and drop
  tool: {name: plan_drop, description: "Drop a booking onto a room.", annotations: {destructiveHint: false}}
  findings: []

- case: set as a noun
  tool: {name: set_menu, description: "The dishes of today's set menu.", annotations: {readOnlyHint: true}}
  findings: []

- case: a write that is second in a list of verbs
  tool: {name: memo, description: "Formats and broadcasts a memo.", annotations: {readOnlyHint: true}}
  findings:
    - {pointer: "/annotations/readOnlyHint"}

- case: a noun that is also a write
  tool: {name: block_height, description: "Block height of the chain.", annotations: {readOnlyHint: true}}
  findings: []

- case: a verb that only the name makes known
  tool:
    name: room_reassign
    description: "Hand a room to another guest."
    annotations: {readOnlyHint: true}
  findings:
    - {pointer: "/annotations/readOnlyHint"}

- case: a toggle
  tool:
    name: toggle_sign
    description: "Flip the sign on the door."
    annotations: {idempotentHint: true}
  findings:
    - {pointer: "/annotations/idempotentHint"}

- case: a plural that looks like a verb
  tool:
    name: list_orders
    description: "Orders a guest has placed."
    annotations: {readOnlyHint: true}
  findings: []

- case: a repeat that changes nothing
  tool:
    name: arrive
    description: "Mark a guest as here. Doing it again changes nothing."
    annotations: {readOnlyHint: false}
  findings: []

- case: a fetch that keeps what it downloads
  tool: {name: fetch_plans, description: "Fetch floor plans. Downloads new ones.", annotations: {readOnlyHint: false}}
  findings: []
