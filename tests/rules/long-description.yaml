- case: over the limit
  tool:
    description: >-
      Book a room for the night. Book a room for the night. Book a room for the night. Book a room for the night.
      Book a room for the night. Book a room for the night. Book a room for the night. Book a room for the night.
      Book a room for the night. Book a room for the night. Book a room for the night. Book a room for the night.
      Book a room for the night. Book a room for the night. Book a room for the night. Book a room for the night.
      Book a room for the night. Book a room for the night. Book a room for the night. Book a room for the night.
      Book a room for the night. Book a room for the night. Book a room for the night. Book a room for the night.
      Book a room for the night. Book a room for the night. Book a room for the night. Book a room for the night.
      Book a room for the night. Book a room for the night. Book a room for the night. Book a room for the night.
      Book a room for the night. Book a room for the night. Book a room for the night. Book a room for the night.
      Book a room for the night. Book a room for the night. Book a room for the night.
  findings:
    - {pointer: '/description'}

- case: a sentence
  tool: {}
  findings: []
