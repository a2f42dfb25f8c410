name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    # The suites install Debian's packages as root, and the Wine lab needs the right to mount.
    container:
      image: node:20-bookworm
      options: --privileged --init --shm-size 2g
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-dotnet@v5
        with:
          dotnet-version: 10.0.x
      - run: npm ci
      - run: .ci/run

  audit:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - run: npm run audit

  windows:
    runs-on: windows-2025
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - uses: actions/setup-dotnet@v5
        with:
          dotnet-version: 10.0.x
      - run: npm ci
      - run: npm test
      - run: npm run test:long
        if: ${{ !cancelled() }}
      - run: npm run test:windows
        if: ${{ !cancelled() }}

  ie-mode:
    name: Edge IE mode (${{ matrix.os }})
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2022, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    defaults:
      run:
        shell: pwsh
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - uses: actions/setup-dotnet@v5
        with:
          dotnet-version: 10.0.x
      - run: npm ci
      - run: npm run build

      # The image has only the 64-bit driver, which takes 5 s for each key.
      - name: Get the 32-bit IEDriverServer
        run: |
          $zip = "$env:RUNNER_TEMP\IEDriverServer.zip"
          $release = 'https://github.com/SeleniumHQ/selenium/releases/download/selenium-4.14.0'
          Invoke-WebRequest "$release/IEDriverServer_Win32_4.14.0.zip" -OutFile $zip
          Expand-Archive $zip "$env:RUNNER_TEMP\iedriver"
          "IE_MODE_DRIVER_PATH=$env:RUNNER_TEMP\iedriver\IEDriverServer.exe" >> $env:GITHUB_ENV

      # The server never changes these itself. Here the machine is thrown away afterwards.
      - name: Allow IE mode, and set the zones alike
        run: |
          $PSNativeCommandUseErrorActionPreference = $true
          reg add 'HKLM\SOFTWARE\Policies\Microsoft\Edge' /v InternetExplorerIntegrationLevel /t REG_DWORD /d 1 /f
          foreach ($zone in 1..4) {
            reg add "HKCU\Software\Microsoft\Windows\CurrentVersion\Internet Settings\Zones\$zone" /v 2500 /t REG_DWORD /d 3 /f
          }

      - run: node dist/ie-mode-mcp.cjs doctor --live --report live-report.json
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: live-report-${{ matrix.os }}
          path: live-report.json
