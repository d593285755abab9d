name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      # The data sets of docs/data.md may not be redistributed, so they come from an archive of the maintainers' own.
      - name: Fetch the data sets
        env:
          KBA_DATA_URL: ${{ secrets.KBA_DATA_URL }}
        run: |
          mkdir "$RUNNER_TEMP/data"
          if [ -n "$KBA_DATA_URL" ]; then
            curl --fail --silent --show-error --location "$KBA_DATA_URL" | tar -xz -C "$RUNNER_TEMP/data"
          else
            echo "::warning::KBA_DATA_URL is not set, so the tests on real data and models are left out."
            echo "KBA_SKIP_REAL=1" >> "$GITHUB_ENV"
          fi
      - run: .ci/run
        env:
          KBA_DATA: ${{ runner.temp }}/data
