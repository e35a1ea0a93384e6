# The toolkits, runner images and MSVC toolsets come from ci/toolkits.ini.
# Two repository variables switch on the optional jobs: GPU_RUNNER (a runner's label) and PUBLISH_BOOK (true).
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
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  plan:
    runs-on: ubuntu-24.04
    outputs:
      toolkits: ${{ steps.read.outputs.toolkits }}
      runners: ${{ steps.read.outputs.runners }}
    steps:
      - uses: actions/checkout@v5
      - id: read
        run: ci/matrix --jobs >> "$GITHUB_OUTPUT"

  linux:
    name: Linux, CUDA ${{ matrix.toolkit.version }}
    needs: plan
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        toolkit: ${{ fromJSON(needs.plan.outputs.toolkits) }}
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/tools
      - run: >-
          ci/matrix ${{ matrix.toolkit.version }} --architectures portable
          --markdown "$GITHUB_STEP_SUMMARY" --junit matrix.xml
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: linux-${{ matrix.toolkit.version }}
          path: matrix.xml

  windows:
    name: Windows, CUDA ${{ matrix.toolkit.version }}, MSVC ${{ matrix.toolkit.msvc }}
    needs: plan
    runs-on: ${{ matrix.toolkit.runner }}
    strategy:
      fail-fast: false
      matrix:
        toolkit: ${{ fromJSON(needs.plan.outputs.toolkits) }}
    env:
      WORKBOOK_MSVC: ${{ matrix.toolkit.msvc }}
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/tools
      - run: >-
          python ci/matrix ${{ matrix.toolkit.version }}
          --markdown $env:GITHUB_STEP_SUMMARY --junit matrix.xml
        shell: pwsh
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: windows-${{ matrix.toolkit.version }}
          path: matrix.xml

  # Only NVIDIA's own installer has the build rules for Visual Studio.
  solution:
    name: Visual Studio solution
    runs-on: windows-2022
    env:
      WORKBOOK_GPU_ARCHS: "90"
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/tools
      - uses: Jimver/cuda-toolkit@v0.2.36
        with:
          cuda: 12.9.1
          method: network
          sub-packages: '["nvcc", "cudart", "cublas", "cublas_dev", "thrust", "visual_studio_integration"]'
      - uses: microsoft/setup-msbuild@v2
      - run: .\workbook vs --output solution
      - run: msbuild solution\cuda-workbook.sln -maxCpuCount -property:Configuration=Release -property:Platform=x64
      - run: .\workbook ship 06 shipped --architectures portable

  emulator:
    name: Emulator, ${{ matrix.runner }}
    needs: plan
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        runner: ${{ fromJSON(needs.plan.outputs.runners) }}
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/tools
      - run: python workbook run --backend emulator
      - run: python workbook check lessons/05-error-checking/main.cu
      - run: python workbook author check 09a --backend emulator
      - run: python workbook test --backend emulator

  # Each command as the first one, and ARM64.
  fresh:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/tools
      - run: sudo apt-get update && sudo apt-get install -y --no-install-recommends g++-aarch64-linux-gnu qemu-user
      - run: ci/arm64
      - run: ci/fresh

  wine:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/tools
      - run: sudo apt-get update && sudo apt-get install -y --no-install-recommends wine wine64 g++-mingw-w64-x86-64-posix
      - run: ci/wine

  # Never for a pull request, whose code would run on someone's own machine.
  gpu:
    if: vars.GPU_RUNNER != '' && github.event_name != 'pull_request'
    runs-on: ${{ vars.GPU_RUNNER }}
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/tools
      - run: ci/matrix oldest newest --run --markdown "$GITHUB_STEP_SUMMARY"
      - run: ./workbook test --backend cuda

  book:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/tools
      - run: ./workbook book --output site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site

  publish:
    if: vars.PUBLISH_BOOK == 'true' && github.ref == 'refs/heads/main'
    needs: book
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
