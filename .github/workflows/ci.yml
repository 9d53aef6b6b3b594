name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: bash .ci/run
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: proofs-and-site
          path: |
            build/proofs.jsonl
            build/proofs.xml
            build/html
