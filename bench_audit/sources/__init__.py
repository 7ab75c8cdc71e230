"""Where tool lists come from."""
