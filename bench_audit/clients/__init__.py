"""What real client libraries do with a tool: replayed through them, or foreseen from the measured table."""
