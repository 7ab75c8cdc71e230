# Audits an MCP server on each pull request, and shows the findings on the changed lines.
# Replace OWNER and COMMIT with the owner of the effector-bench repository that you use, and a commit or tag of it.
name: audit
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
  security-events: write
jobs:
  audit:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install -r requirements.txt
      - uses: OWNER/effector-bench@COMMIT
        with:
          server: python server.py
          upload-sarif: true
          options: |
            --max-tokens=5000
