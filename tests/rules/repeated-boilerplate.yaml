- case: three copies
  tools:
    - name: book_room
      description: "Book a room. All prices are in euros and include the city tax, which the hotel collects when the guest checks out."
      copies: 3
  findings:
    - {pointer: "/description", tokens: 15}
    - {pointer: "/description", tokens: 15}
    - {pointer: "/description", tokens: 15}

- case: two copies
  tools:
    - name: book_room
      description: "Book a room. All prices are in euros and include the city tax, which the hotel collects when the guest checks out."
      copies: 2
    - {name: list_rooms, description: "List the rooms."}
  findings: []

- case: a parameter's line
  tools:
    - name: book_room
      description: "Book a room.\n\nArgs:\n    room: All prices are in euros and include the city tax, which the hotel collects when the guest checks out."
      copies: 3
  findings: []

- case: a warning, and a block of code
  tools:
    - name: cancel_stay
      description: "Cancel a stay. This is permanent, and neither the guest nor the front desk can bring the booking or its rate back.\n```\nresult = await cancel(stay='A-1042', refund=True, notify=['guest', 'desk', 'housekeeping'])\n```"
      copies: 3
  findings: []
