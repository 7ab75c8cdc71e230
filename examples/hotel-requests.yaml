# What people might ask for when they need each tool of hotel.json.
find_room:
  - is anything available next weekend
  - which suites are available in March
  - cheapest free room for two nights
book_room:
  - reserve number 12 for Ms Okafor
  - reserve a double for tonight
  - book the room that we just found
delete_booking:
  - cancel my reservation
  - the guest wants to cancel
  - delete booking K7Q2
