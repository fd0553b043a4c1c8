name: checks

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - run: shellcheck bin/jobeff bin/compat/* .ci/run src/build/link-runtime
      - run: bin/jobeff report --demo && rm -rf target
      - run: mvn -B verify -Pruntime
      - uses: actions/upload-artifact@v4
        with:
          name: tarballs
          path: target/jobeff-*.tar.gz

  # The Slurm lab needs Debian 12, root and cgroup v1, which hosted runners lack.
  # Set the repository variable LIVE_RUNNER to the label of such a runner to turn this on.
  live:
    if: vars.LIVE_RUNNER != '' && github.event_name == 'push'
    runs-on: ${{ vars.LIVE_RUNNER }}
    steps:
      - uses: actions/checkout@v4
      - run: sudo .ci/run

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: verify
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: tarballs
      - run: gh release create "$GITHUB_REF_NAME" jobeff-*.tar.gz --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
