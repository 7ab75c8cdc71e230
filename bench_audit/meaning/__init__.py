"""Reading what a server says in words, for the rules on meaning and the points that they disprove."""
