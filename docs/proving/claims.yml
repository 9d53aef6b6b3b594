name: claims
on: [push, pull_request]
jobs:
  prove:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      # Your project, which names rulespec among its dependencies.
      - run: pip install .
      - uses: actions/cache@v4
        with:
          path: .rulespec_cache
          key: proofs-${{ github.sha }}
          restore-keys: proofs-
      - run: rulespec prove claims.py --junit proofs.xml --overwrite
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: proofs
          path: proofs.xml
