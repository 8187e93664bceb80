# Save as .github/workflows/coresample-pages.yml, and set Settings > Pages > Source to "GitHub Actions".
# It replaces whatever else the repository publishes there.
#
# A Pages site is public by default, even for a private repository. So a private one's source and authors are left out
# below. Its paths, function names and figures are still published.
name: coresample site

on:
  push:
    branches: ["main"]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: YOUR_ORG/coresample@v1
        with:
          site: _site
          trend: 12 # --trend: earlier snapshots, spread over the last year.
          source: ${{ github.event.repository.visibility == 'public' && 'windows' || 'none' }}
          authors: ${{ github.event.repository.visibility == 'public' && 'names' || 'hidden' }}
      - uses: actions/upload-pages-artifact@fc324d3547104276b827a68afc52ff2a11cc49c9 # v5.0.0
        with:
          path: _site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@cd2ce8fcbc39b97be8ca5fce6e763baed58fa128 # v5.0.0
