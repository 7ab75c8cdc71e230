"""What the commands print and write, in each format."""
