# Save as .github/workflows/coresample-evidence.yml.
# It fails if something was not analysed, or if a second analysis with no cache differs from the report.
name: coresample evidence

on:
  pull_request:
  merge_group: # A merge queue waits for its required checks on this event.
  push:
    branches: ["main"]

permissions:
  contents: read

jobs:
  evidence:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - id: coresample
        uses: YOUR_ORG/coresample@v1
        with:
          name: coresample-evidence
          require-complete: true # --require-complete
          fail-on: none # Remove this to fail on new and regressed errors too.
      - run: coresample verify "$REPORT"
        env:
          REPORT: ${{ steps.coresample.outputs.report }}
