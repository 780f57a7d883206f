name: book

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
  schedule:
    - cron: "17 4 * * 1"

permissions:
  contents: read

jobs:
  test:
    if: github.event_name != 'schedule'
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
          cache: pip
      - name: Try the wheel, test, and make the editions, which the site links
        run: bash .ci/run
      - name: Build the site
        run: make book
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html

  # The locks hide what a new release breaks: once a week, run without them.
  newest:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install the newest packages, past the pins of the numerical ones
        run: |
          pip install -e ".[libro,test]"
          pip install --upgrade numpy scipy pandas matplotlib scikit-learn xgboost-cpu
      - name: Test the packages
        run: python -m pytest -n 2 --dist loadscope tests/lib tests/generalizzare tests/released
      - name: Check the conclusions, whose last digits may have moved
        run: python -m tools.other_seeds book 0 --jobs 2

  publish:
    if: github.ref == 'refs/heads/main' && github.event_name != 'pull_request'
    needs: test
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
