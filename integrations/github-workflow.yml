# Save as .github/workflows/onscope.yml, and name your own copy of onscope's repository below.
name: onscope

on:
  pull_request:
    # With "edited", filling in SCOPE-DELTA or adding a dispute runs the check again.
    types: [opened, edited, synchronize, reopened]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: OWNER/onscope@COMMIT
        # To have onscope run the tests itself, install their dependencies in a step above, and add:
        # with:
        #   verify: npm test
