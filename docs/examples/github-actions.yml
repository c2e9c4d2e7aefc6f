# Copy this to .github/workflows/epsim.yml. It expects your scenarios in scenarios/, and epsim as a git submodule in
# tools/epsim.
name: epsim

on:
  pull_request:
  schedule:
    - cron: "0 3 * * *"

permissions:
  contents: read

env:
  # The nightly job explores other seeds each time; a pull request always gets the same ones.
  FIRST_SEED: ${{ github.event_name == 'schedule' && format('{0}000000000', github.run_number) || '1' }}
  TIME: ${{ github.event_name == 'schedule' && '10m' || '30s' }}

jobs:
  sweep:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
        with: {submodules: true}
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: 25, cache: maven}
      # A finding (1) or an inconclusive run (3) is for the merge to judge.
      - run: >-
          tools/epsim/epsim run scenarios/ --shard ${{ matrix.shard }}/4 --first-seed "$FIRST_SEED" --time "$TIME"
          || [[ $? == [13] ]]
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: epsim-out/shard-*.json

  merge:
    needs: sweep
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with: {submodules: true}
      - uses: actions/setup-java@v4
        with: {distribution: temurin, java-version: 25, cache: maven}
      - uses: actions/download-artifact@v4
        with: {pattern: shard-*, path: shards}
      - run: tools/epsim/epsim merge shards --junit epsim-out/junit.xml --html epsim-out/report.html
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: epsim-report
          path: epsim-out
