name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    name: Lint, tests and wheel on Python ${{ matrix.python }}
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        # The first installs pygame, and the second pygame-ce.
        python: ["3.11", "3.14"]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      # For actionlint.
      - uses: mamba-org/setup-micromamba@v3
      - run: .ci/run

  sanitizers:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: .ci/sanitize

  lowest:
    name: Tests with every requirement at its lowest version
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: .ci/lowest --numprocesses auto

  wheel-tests:
    name: A wheel's tests, without cibuildwheel
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: pip wheel --no-deps --wheel-dir wheelhouse .
      - run: .ci/wheel-tests wheelhouse/*.whl

  sdist:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
      - run: pipx run build --sdist
      - uses: actions/upload-artifact@v7
        with:
          name: sdist
          path: dist/*.tar.gz

  wheels:
    name: Wheel and its tests on ${{ matrix.runner }}
    needs: sdist
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15, windows-2025]
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - uses: actions/download-artifact@v8
        with:
          name: sdist
      - run: python -m pip install "cibuildwheel>=3,<5"
      # Each runner builds for its own processor, so that it can test what it builds. The tests
      # are the same on every system: see `test-command` in pyproject.toml.
      - run: python -m cibuildwheel --archs native ./*.tar.gz
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.runner }}
          path: wheelhouse/*.whl

  download:
    name: Download and its trial on ${{ matrix.runner }}
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    needs: wheels
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    # On macOS it compiles OpenCV.
    timeout-minutes: 150
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, macos-15-intel, macos-15, windows-2025]
        include:
          # The download needs a C library as new as the one that it was built with.
          - runner: ubuntu-24.04
            container: python:3.11-bookworm
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - if: runner.os == 'Linux'
        run: apt-get update && apt-get install --yes --no-install-recommends xauth xclip xdotool xvfb
      - if: runner.os != 'Linux'
        uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: actions/download-artifact@v8
        with:
          name: wheel-${{ matrix.runner }}
          path: wheelhouse
      - run: .ci/app wheelhouse/*.whl
      - run: .ci/app-trial
      - uses: actions/upload-artifact@v7
        with:
          name: download-${{ matrix.runner }}
          path: dist/*
          compression-level: 0

  release:
    name: Draft release
    if: github.ref_type == 'tag'
    needs: [checks, sanitizers, lowest, download]
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Check that the tag names this version
        run: test -f "lamplighter-${GITHUB_REF_NAME#v}.tar.gz"
      - run: gh release create "$GITHUB_REF_NAME" ./* --draft --verify-tag --notes "See CHANGELOG.md."
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
