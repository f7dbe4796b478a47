name: CI

on:
  pull_request:
  push:
    branches: [main]
  workflow_call:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        node: [20, 24]
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with: { node-version: "${{ matrix.node }}", cache: npm }
      # Minestom needs 25. .ci/jdk would find or install one too, but without caching Maven's downloads.
      - uses: actions/setup-java@v5
        with: { distribution: temurin, java-version: 25, cache: maven }
      - uses: mamba-org/setup-micromamba@v3
      - run: .ci/run --require-velocity --require-paper

  dragonfly:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with: { node-version: 24, cache: npm }
      # With the image and the flags that the compose file gives operators.
      - run: docker compose run --detach --publish 127.0.0.1:6379:6379 dragonfly
      - run: npm test
        env:
          QUELEA_TEST_REDIS_URI: redis://127.0.0.1:6379

  image:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - name: Start, replace the replicas one by one, and ask the gateway after each
        run: |
          key=$(openssl rand -hex 24)
          export QUELEA_API_KEYS="ci:$key"
          docker compose up --wait
          for replica in quelea-1 quelea-2; do
            docker compose up --wait --no-deps --force-recreate "$replica"
            curl --fail-with-body --request PUT --oauth2-bearer "$key" 127.0.0.1:8080/v1/proxies/ci/heartbeat
          done

  coverage:
    runs-on: ubuntu-latest
    # Coverage is reported, and has no threshold.
    continue-on-error: true
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with: { node-version: 24, cache: npm }
      - run: npm test -- --coverage
      - run: (echo '```'; cat coverage/summary.txt; echo '```') >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        with: { name: coverage, path: coverage }

  protocol:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with: { fetch-depth: 0 }
      - run: git show "origin/$GITHUB_BASE_REF:api/openapi.yaml" > base.yaml
      - name: List the changes, and fail on one that breaks clients
        run: |
          oasdiff() { docker run --rm --volume "$PWD:/work:ro" --workdir /work tufin/oasdiff "$@"; }
          oasdiff changelog base.yaml api/openapi.yaml --format markdown >> "$GITHUB_STEP_SUMMARY"
          oasdiff breaking base.yaml api/openapi.yaml --fail-on ERR
