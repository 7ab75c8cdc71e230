- case: more pages
  tools: [{}]
  listing: {has_more_pages: true}
  findings:
    - {pointer: '/nextCursor'}

- case: the last page
  tools: [{}]
  findings: []
