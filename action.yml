name: coresample
description: Judge a pull request by what it changed and attach a report, or write a site for GitHub Pages.
branding:
  icon: layers
  color: orange

inputs:
  path:
    description: The checked-out repository.
    default: .
  fail-on:
    description: >-
      Which errors fail the job (regressed, new, worsened, any or none). By default regressed, and none where there is
      no base.
    default: ""
  require-complete:
    description: Fail if some source or history was not analysed.
    default: "false"
  rules-from:
    description: Whose config judges a pull request (head or base).
    default: head
  rules:
    description: A JSON file of rules, in place of the config's.
    default: ""
  imports:
    description: Files of other tools' findings, one to a line.
    default: ""
  base-imports:
    description: The same tools' findings at the base, one file to a line.
    default: ""
  coverage:
    description: Files of test coverage, one to a line.
    default: ""
  base-coverage:
    description: The coverage at the base, one file to a line.
    default: ""
  history:
    description: How far back changed lines are counted (365d or all).
    default: 365d
  source:
    description: The source that the report carries (windows, full or none).
    default: windows
  source-budget:
    description: The compressed size that `windows` fills with source, such as 5MB. By default, 2.5MB.
    default: ""
  authors:
    description: Whether the report names authors (names or hidden).
    default: names
  comment:
    description: Keep one comment on the pull request up to date.
    default: "false"
  upload:
    description: Upload the report as an artifact.
    default: "true"
  retention-days:
    description: How long the artifact is kept. By default, as the repository's settings say.
    default: ""
  name:
    description: Names the artifact and the comment. Give each use on one pull request its own.
    default: coresample
  site:
    description: Write a site into this folder, and judge nothing.
    default: ""
  trend:
    description: How many earlier snapshots the site has.
    default: "12"
  token:
    description: For the comment, and for fetching if the checkout kept no credentials.
    default: ${{ github.token }}

outputs:
  verdict:
    description: passed, failed or unable.
    value: ${{ steps.analyse.outputs.verdict }}
  head:
    description: The commit that was analysed.
    value: ${{ steps.prepare.outputs.head }}
  report:
    description: The path of the report.
    value: ${{ steps.analyse.outputs.report }}
  report-url:
    description: The address of the uploaded report.
    value: ${{ steps.upload.outputs.artifact-url }}
  markdown:
    description: The path of the summary.
    value: ${{ steps.analyse.outputs.markdown }}
  json:
    description: The path of the review as JSON.
    value: ${{ steps.analyse.outputs.json }}
  sarif:
    description: The path of the findings as SARIF.
    value: ${{ steps.analyse.outputs.sarif }}

# No `run` holds an expression: values travel in the environment, where they cannot become code.
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
      with:
        python-version: "3.11"
        update-environment: false

    - id: prepare
      name: Read the inputs and the event
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/python.sh" -Es "$GITHUB_ACTION_PATH/action/prepare.py"
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        INPUTS: ${{ toJSON(inputs) }}

    - id: wheel
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.prepare.outputs.wheels }}
        key: coresample-wheel-${{ steps.prepare.outputs.product }}

    - id: build
      name: Build coresample
      if: steps.wheel.outputs.cache-hit != 'true'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/python.sh" -Im pip wheel --quiet --no-deps --wheel-dir "$WHEELS" "$GITHUB_ACTION_PATH"
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        WHEELS: ${{ steps.prepare.outputs.wheels }}

    - if: steps.wheel.outputs.cache-hit != 'true'
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.prepare.outputs.wheels }}
        key: coresample-wheel-${{ steps.prepare.outputs.product }}

    - id: install
      name: Install coresample
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/python.sh" -Es "$GITHUB_ACTION_PATH/action/install.py" "$PRODUCT"
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        PRODUCT: ${{ steps.prepare.outputs.product }}

    - id: store
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.prepare.outputs.store }}
        key: coresample-store-${{ steps.prepare.outputs.product }}-${{ steps.prepare.outputs.head }}
        restore-keys: coresample-store-${{ steps.prepare.outputs.product }}-

    - id: analyse
      name: Fetch the history and analyse
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/python.sh" -Es "$GITHUB_ACTION_PATH/action/analyse.py" "$PRODUCT"
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        PRODUCT: ${{ steps.prepare.outputs.product }}
        INPUTS: ${{ toJSON(inputs) }}

    - if: steps.analyse.outputs.stored == 'true' && steps.store.outputs.cache-hit != 'true'
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.prepare.outputs.store }}
        key: coresample-store-${{ steps.prepare.outputs.product }}-${{ steps.prepare.outputs.head }}

    - id: upload
      if: steps.analyse.outputs.upload == 'true'
      uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
      continue-on-error: true
      with:
        name: ${{ inputs.name }}.html
        path: ${{ steps.analyse.outputs.report }}
        archive: false
        overwrite: true
        retention-days: ${{ inputs.retention-days }}

    - id: publish
      name: Write the summary and the comment
      if: steps.analyse.outputs.markdown != ''
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/python.sh" -Es "$GITHUB_ACTION_PATH/action/publish.py"
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        INPUTS: ${{ toJSON(inputs) }}
        MARKDOWN: ${{ steps.analyse.outputs.markdown }}
        UPLOAD: ${{ steps.upload.outcome }}
        REPORT_URL: ${{ steps.upload.outputs.artifact-url }}

    - name: Give the verdict
      shell: bash
      run: |
        [ "${STATUS:?}" = 0 ] || exit "$STATUS"
        exit "${COMMENT_STATUS:-0}"
      env:
        STATUS: ${{ steps.analyse.outputs.status }}
        COMMENT_STATUS: ${{ steps.publish.outputs.status }}
