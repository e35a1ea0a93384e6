subdir('support')
subdir('library')

emulator_compiler = meson.get_compiler('cpp')
emulator_on_msvc = emulator_compiler.get_argument_syntax() == 'msvc'
emulator_on_clang = emulator_compiler.get_id().contains('clang')
emulator_on_windows = host_machine.system() == 'windows'
emulator_include = [root_include, include_directories('include')]

# Flags for translated programs, whether Meson or the driver compiles them. CUDA code reads memory through
# pointers of other types as a matter of course, and a GPU's maths functions set no errno.
if emulator_on_msvc
  emulator_language_flags = ['/nologo', '/std:c++17', '/EHsc', '/MD', '/utf-8', '/permissive-', '/Zc:__cplusplus']
  emulator_code_flags = []
  emulator_link_flags = []
else
  emulator_language_flags = ['-std=c++17'] + (emulator_on_windows ? [] : ['-pthread'])
  emulator_code_flags = ['-fno-strict-aliasing', '-fno-math-errno']
  emulator_link_flags = get_option('cpp_link_args')
  if emulator_on_clang
    # Some of clang's warnings are right only for text in which macros can still be seen.
    emulator_code_flags += ['-Wno-parentheses-equality', '-Wno-unused-value', '-Wno-unused-command-line-argument']
  else
    # The translator asks in any function whether it is being evaluated as a constant.
    emulator_code_flags += '-Wno-tautological-compare'
  endif
  if emulator_compiler.get_define('_MSC_VER') != ''
    emulator_language_flags += '-fms-runtime-lib=dll'
    emulator_code_flags += '-fno-ms-volatile'  # Otherwise a volatile access counts as an atomic one.
    emulator_link_flags += '-Wl,/nodefaultlib:libcmt'
  elif emulator_on_windows
    emulator_link_flags += '-static'
  endif
endif

# A first build waits for all of this, and the standard headers are most of the cost: so few, large units.
emulator_unity = [unity, 'unity_size=11', 'b_ndebug=true']

emulator_runtime = static_library(
  'cuda-emulator-runtime',
  files(
    'runtime/allocations.cpp',
    'runtime/copy_api.cpp',
    'runtime/device_api.cpp',
    'runtime/grid.cpp',
    'runtime/launch.cpp',
    'runtime/memory_api.cpp',
    'runtime/queue.cpp',
    'runtime/runtime.cpp',
    'runtime/stream_api.cpp',
    'runtime/device_functions.cpp',
    'runtime/atomics.cpp',
    'runtime/block.cpp',
    'runtime/block_warp.cpp',
    'runtime/warp_functions.cpp',
  ),
  emulator_library_sources,
  emulator_on_windows ? 'runtime/platform_windows.cpp' : 'runtime/platform_posix.cpp',
  include_directories: emulator_include,
  dependencies: threads_dep,
  pic: false,
  override_options: emulator_unity,
)

emulator_report_dep = declare_dependency(
  include_directories: root_include,
  link_with: static_library(
    'cuda-emulator-report',
    'report/report.cpp',
    include_directories: root_include,
    override_options: ['optimization=1'],
    build_by_default: false,
  ),
)

emulator_checker = static_library(
  'cuda-emulator-checker',
  files(
    'checker/hooks.cpp',
    'checker/kernel_access.cpp',
    'checker/loops.cpp',
    'checker/order.cpp',
    'checker/request_cost.cpp',
    'checker/shadow.cpp',
    'checker/sites.cpp',
    'checker/threads.cpp',
    'checker/traffic.cpp',
    'checker/host_atomics.cpp',
    'checker/calls.cpp',
    'checker/checker.cpp',
    'checker/host_access.cpp',
    'checker/lifetimes.cpp',
    'checker/log.cpp',
    'checker/races.cpp',
    'checker/regions.cpp',
    'checker/stand_ins.cpp',
    'checker/stray_access.cpp',
    'checker/warps.cpp',
    'report/report.cpp',
  ),
  include_directories: emulator_include,
  pic: false,
  override_options: emulator_unity,
  build_by_default: false,
)

# The driver builds single files without Meson, so it is told here how Meson would.
emulator_toolchain = configuration_data({
  'MSVC_SYNTAX': emulator_on_msvc.to_string(),
  'MICROSOFT_LINKER': (emulator_compiler.get_linker_id() == 'link').to_string(),
  'CLANG': emulator_on_clang.to_string(),
  'ARM64': (host_machine.cpu_family() == 'aarch64').to_string(),
  'WINDOWS': emulator_on_windows.to_string(),
  'DARWIN': (host_machine.system() == 'darwin').to_string(),
})
foreach name, words : {
  'COMPILER': emulator_compiler.cmd_array() + get_option('cpp_args'),
  'LANGUAGE_FLAGS': emulator_language_flags,
  'CODE_FLAGS': emulator_code_flags,
  'LINK_FLAGS': emulator_link_flags,
  'PATHS': [meson.current_source_dir() / 'include', emulator_runtime.full_path(), emulator_checker.full_path()],
}
  literals = ''
  foreach word : words
    literals += 'R"word(' + word + ')word", '
  endforeach
  emulator_toolchain.set(name, literals + 'nullptr')
endforeach

emulator_translator_sources = files(
  'translator/declarations.cpp',
  'translator/functions.cpp',
  'translator/launches.cpp',
  'translator/source.cpp',
  'translator/statements.cpp',
  'translator/subset.cpp',
  'translator/tokenizer.cpp',
  'translator/two_passes.cpp',
  'translator/variables.cpp',
)

emulator_driver = executable(
  'cuda-emulator',
  emulator_translator_sources,
  'driver/clang_ir.cpp',
  'driver/compile.cpp',
  'driver/instrument.cpp',
  'driver/main.cpp',
  configure_file(input: 'driver/toolchain.hpp.in', output: 'toolchain.hpp', configuration: emulator_toolchain),
  include_directories: root_include,
  dependencies: support_native_dep,
  native: true,
  override_options: [unity, 'unity_size=16', 'optimization=1'],
)

emulator_dep = declare_dependency(
  compile_args: emulator_code_flags,
  link_with: emulator_runtime,
  dependencies: threads_dep,
)

emulator_source = generator(
  emulator_driver,
  output: '@PLAINNAME@.cpp',
  depfile: '@PLAINNAME@.d',
  arguments: ['translate', '@INPUT@', '-o', '@OUTPUT@', '--depfile', '@DEPFILE@', '@EXTRA_ARGS@'],
)

emulator_check_targets = [emulator_driver, emulator_runtime, emulator_checker]
alias_target('emulator', emulator_driver, emulator_runtime)
alias_target('emulator-checker', emulator_check_targets)
