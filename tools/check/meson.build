# These only format a finished report, so quick compiling matters more than quick running.
check_options = ['optimization=0', unity, 'unity_size=8']

check_printer_dep = declare_dependency(
  include_directories: tools_include,
  dependencies: [support_dep, emulator_report_dep],
  link_with: static_library(
    'check-printer',
    'compiler_errors.cpp',
    'findings.cpp',
    'lane_map.cpp',
    'sanitizer_log.cpp',
    'svg.cpp',
    'traffic.cpp',
    include_directories: tools_include,
    dependencies: [support_dep, emulator_report_dep],
    override_options: check_options,
    build_by_default: false,
  ),
)

cuda_check = executable(
  'cuda-check',
  'main.cpp',
  'on_emulator.cpp',
  'on_gpu.cpp',
  'summary.cpp',
  dependencies: [check_printer_dep, threads_dep],
  override_options: check_options,
  build_by_default: false,
)
