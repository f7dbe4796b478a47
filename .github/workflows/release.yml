name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

jobs:
  check:
    uses: ./.github/workflows/ci.yml

  release:
    needs: check
    runs-on: ubuntu-latest
    permissions:
      attestations: write
      contents: write
      id-token: write
      packages: write
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with: { node-version: 24, cache: npm }
      - uses: actions/setup-java@v5
        with: { distribution: temurin, java-version: 25, cache: maven }
      - name: Check that the tag is the package's version
        run: |
          version=$(node --print 'require("./package.json").version')
          test "v$version" = "$GITHUB_REF_NAME"
          echo "VERSION=$version" >> "$GITHUB_ENV"
          echo "IMAGE=ghcr.io/${GITHUB_REPOSITORY,,}" >> "$GITHUB_ENV"

      - name: Build the package, the chart, the plugins and the Java libraries
        run: |
          npm ci
          .ci/java --require-velocity --require-paper -Drevision="$VERSION"
          mkdir "$RUNNER_TEMP/release"
          npm pack --pack-destination "$RUNNER_TEMP/release"
          npm sbom --sbom-format cyclonedx --omit dev > "$RUNNER_TEMP/release/quelea-$VERSION.cdx.json"
          sed --in-place "s|repository: \"\"|repository: $IMAGE|" infra/helm/values.yaml
          helm package infra/helm --destination "$RUNNER_TEMP"
          mv "$RUNNER_TEMP/quelea-$VERSION.tgz" "$RUNNER_TEMP/release/quelea-$VERSION-chart.tgz"
          cp api/openapi.yaml "clients/velocity/target/quelea-velocity-$VERSION.jar" \
            "clients/bungeecord/target/quelea-bungeecord-$VERSION.jar" \
            "clients/paper/target/quelea-paper-$VERSION.jar" "clients/game/target/quelea-game-$VERSION-all.jar" \
            "clients/minestom/target/quelea-minestom-$VERSION-all.jar" \
            "clients/java/target/quelea-client-$VERSION"{,-all}.jar "$RUNNER_TEMP/release"
          cd "$RUNNER_TEMP/release"
          sha256sum -- * > ../SHA256SUMS
          mv ../SHA256SUMS .

      - uses: docker/setup-qemu-action@v4
      - uses: docker/setup-buildx-action@v4
      - uses: docker/login-action@v4
        with: { registry: ghcr.io, username: "${{ github.actor }}", password: "${{ github.token }}" }
      - id: image
        uses: docker/build-push-action@v7
        with:
          platforms: linux/amd64,linux/arm64
          push: true
          sbom: true
          tags: ${{ env.IMAGE }}:${{ env.VERSION }},${{ env.IMAGE }}:latest

      - run: gh release create "$GITHUB_REF_NAME" --generate-notes "$RUNNER_TEMP"/release/*
        env:
          GH_TOKEN: ${{ github.token }}

      # GitHub attests for a private repository only on its Enterprise plan.
      - if: github.event.repository.visibility == 'public'
        uses: actions/attest-build-provenance@v4
        with: { subject-checksums: "${{ runner.temp }}/release/SHA256SUMS" }
      - if: github.event.repository.visibility == 'public'
        uses: actions/attest-build-provenance@v4
        with:
          subject-name: ${{ env.IMAGE }}
          subject-digest: ${{ steps.image.outputs.digest }}
          push-to-registry: true
