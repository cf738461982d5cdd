name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  VCPKG_DEFAULT_BINARY_CACHE: ${{ github.workspace }}/.cache

jobs:
  linux:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    steps:
      - run: apt-get update && apt-get install --yes git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD" && .ci/run

  # The tests of the library that run on every system, and the command's check of itself.
  others:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: windows-latest, triplet: x64-windows, cc: clang-cl, cxx: clang-cl}
          - {os: macos-latest, triplet: arm64-osx, cc: clang, cxx: clang++}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 180
    env:
      CC: ${{ matrix.cc }}
      CXX: ${{ matrix.cxx }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: .cache
          key: vcpkg-${{ matrix.triplet }}-${{ hashFiles('vcpkg.json') }}
      - run: cmake -E make_directory .cache
      - if: runner.os == 'Windows'
        uses: ilammy/msvc-dev-cmd@v1
      - if: runner.os == 'macOS'
        run: brew install autoconf autoconf-archive automake libtool
      - run: git clone --depth 1 https://github.com/microsoft/vcpkg build/vcpkg
      - run: >
          cmake --preset release --toolchain ${{ github.workspace }}/build/vcpkg/scripts/buildsystems/vcpkg.cmake
          -DVCPKG_TARGET_TRIPLET=${{ matrix.triplet }} -DVCPKG_MANIFEST_FEATURES=tests -DPKG_CONFIG_ARGN=--static
          -DARGAND_BUILD_TESTS=ON -DARGAND_ONE_OFF_BUILD=ON
      - run: cmake --build --preset release
      - run: ctest --preset release
        env:
          ARGAND_TEST_DEVICES: cpu
      - run: build/release/bin/argand doctor --device cpu

  wheels:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [linux, others]
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 240
    steps:
      - uses: actions/checkout@v4
      - run: cmake -E make_directory .cache
      - if: runner.os == 'Windows'
        uses: ilammy/msvc-dev-cmd@v1
      - uses: pypa/cibuildwheel@v3.1.4
      - if: matrix.os == 'ubuntu-latest'
        run: pipx run build --sdist --outdir wheelhouse
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.os }}
          path: wheelhouse/
