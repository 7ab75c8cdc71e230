"""Results: saving, opening, comparing and gating."""
