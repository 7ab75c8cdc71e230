- case: a file
  tool: {icons: [{src: 'file:///room.png'}]}
  findings:
    - {pointer: '/icons/0/src'}

- case: HTTPS and data
  tool: {icons: [{src: 'https://example.com/room.png'}, {src: 'data:image/png;base64,AA=='}]}
  findings: []
