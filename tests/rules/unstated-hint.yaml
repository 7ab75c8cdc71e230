- case: a writer that says only that
  tool: {annotations: {readOnlyHint: false, openWorldHint: false}}
  findings:
    - {pointer: /tools/0, message: 'book_room does not state destructiveHint, idempotentHint.'}

- case: a reader needs two hints
  tool: {name: list_rooms, description: List the rooms., annotations: {readOnlyHint: true, openWorldHint: false}}
  findings: []
