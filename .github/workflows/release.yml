name: Release

on:
  push:
    tags: ['v*']
  # Builds and tests the files, and publishes nothing.
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    runs-on: windows-2025
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - uses: actions/setup-dotnet@v5
        with:
          dotnet-version: 10.0.x

      - name: The tag is the package's version
        if: github.event_name == 'push'
        run: test "$GITHUB_REF_NAME" = "v$(jq -j .version package.json)"

      # The binaries come from npm, where others than the Node project publish them.
      - name: The pinned node.exe is the Node project's own
        run: |
          curl -fsSL -o "$RUNNER_TEMP/sums" "https://nodejs.org/dist/v$(jq -j .version build/package/node.json)/SHASUMS256.txt"
          grep -Fx "$(jq -j .win32 build/package/node.json)  win-x64/node.exe" "$RUNNER_TEMP/sums"

      - run: npm ci
      - run: npm test
      - run: npm run test:long
      - run: npm run test:windows -- test/rigs/lab/executable.test.ts
      - run: npm run package
      - run: release/ie-mode-mcp.exe setup check
      - uses: actions/upload-artifact@v6
        with:
          name: release
          path: release
          if-no-files-found: error

  github:
    if: github.event_name == 'push'
    needs: package
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
      id-token: write
      attestations: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          name: release
      - run: sha256sum --check --strict SHA256SUMS
      - uses: actions/attest-build-provenance@v3
        with:
          subject-checksums: SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" ./* --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  npm:
    if: vars.PUBLISH_TO_REGISTRIES == 'true'
    needs: github
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          name: release
      # Its npm signs in with the workflow's identity, so no token is stored.
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm publish ./ie-mode-mcp-*.tgz --access public

  # It looks for the package on npm, and for the bundle in the release.
  mcp-registry:
    needs: npm
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          name: release
      - name: Get the registry's publisher
        run: |
          gh release download --repo modelcontextprotocol/registry --pattern mcp-publisher_linux_amd64.tar.gz
          tar -xzf mcp-publisher_linux_amd64.tar.gz mcp-publisher
        env:
          GH_TOKEN: ${{ github.token }}
      - run: ./mcp-publisher login github-oidc
      - run: ./mcp-publisher publish
