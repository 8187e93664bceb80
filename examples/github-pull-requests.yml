# Save as .github/workflows/coresample.yml.
name: coresample

on:
  pull_request:
  merge_group: # A merge queue waits for its required checks on this event.
  # A run here fills the caches that every pull request reads. By default, findings do not fail it.
  push:
    branches: ["main"]

permissions:
  contents: read
  pull-requests: write # For the comment alone.

concurrency:
  group: coresample-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: YOUR_ORG/coresample@v1
        with:
          comment: true
