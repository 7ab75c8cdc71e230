"""The ways to reach a toolchain: in Python, as a command, through Node.js, or by its SARIF."""
