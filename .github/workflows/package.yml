name: Package

on:
  workflow_dispatch:
  push:
    tags: ["v*"]
  pull_request:
    paths: ["packaging/**", "tests/packaging/**", "pyproject.toml", ".github/workflows/package.yml"]

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        # The Linux build runs only where glibc is at least as new as here.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"

      - name: Install Qt's libraries and the tools for the bare root
        if: runner.os == 'Linux'
        run: >
          sudo apt-get update && sudo apt-get install --yes --no-install-recommends
          debian-archive-keyring debootstrap xauth xdotool xvfb
          libdbus-1-3 libegl1 libfontconfig1 libgl1 libglib2.0-0 libxkbcommon-x11-0 libxcb-cursor0
          libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-render-util0 libxcb-shape0 libxcb-xkb1
      - name: Install Inno Setup
        if: runner.os == 'Windows'
        run: choco install innosetup --no-progress

      - run: python -m pip install ".[package]"
      - run: python packaging/build.py

      - name: Try the archive in a bare Debian
        if: runner.os == 'Linux'
        run: sudo PYTHON="$(command -v python)" tests/packaging/bare_root.sh dist/*.tar.gz
      - name: Try the installer
        if: runner.os == 'Windows'
        run: |
          $folder = "$env:RUNNER_TEMP\Jürgen Weiß"
          Start-Process -Wait (Get-Item dist\*.exe).FullName "/VERYSILENT /SUPPRESSMSGBOXES /DIR=`"$folder`""
          python tests/packaging/smoke.py $folder
      - name: Try the disk image
        if: runner.os == 'macOS'
        run: |
          hdiutil attach dist/*.dmg -mountpoint "$RUNNER_TEMP/image"
          ditto "$RUNNER_TEMP/image/Klausel.app" "$RUNNER_TEMP/Jürgen Weiß/Klausel.app"
          python tests/packaging/smoke.py "$RUNNER_TEMP/Jürgen Weiß/Klausel.app/Contents/MacOS"

      - uses: actions/upload-artifact@v4
        with:
          name: klausel-${{ runner.os }}
          path: dist/klausel-*
          if-no-files-found: error
