project(
  'cuda-workbook',
  'cpp',
  version: '1.0.0',
  license: 'MIT',
  meson_version: '>=1.9.1',
  default_options: [
    'buildtype=custom',
    'optimization=2',
    'debug=false',
    'b_vscrt=md',
    'warning_level=2',
    'cpp_std=c++17',
  ],
)

root_include = include_directories('.')
threads_dep = dependency('threads')

# Unity files name their sources in full. Ninja misreads these characters, and would always build again.
unity = 'unity=on'
foreach character : ['\'', '"', '`', '&', '?', '*', ';', '<', '>', '^']
  unity = meson.project_source_root().contains(character) ? 'unity=off' : unity
endforeach
# It misreads all but ASCII in what Microsoft's compiler prints.
if meson.get_compiler('cpp').get_argument_syntax() == 'msvc'
  letters = meson.project_source_root()
  foreach character : ['/', '\\', ':', ' ', '-', '.', '(', ')']
    letters = letters.replace(character, '')
  endforeach
  unity = letters == letters.underscorify() ? unity : 'unity=off'
endif

subdir('tools/toolchain')
subdir('emulator')
subdir('tools')

# Microsoft's compiler cannot instrument a program, and a cross build cannot run its own driver.
can_check = not emulator_on_msvc and not meson.is_cross_build()
no_checker = 'the checker needs a native build by g++ or clang'

# The emulator's compiler sees Catch2's macros expanded, and without their own suppression of these warnings.
catch2_warnings = emulator_on_msvc ? ['/wd4068'] : ['-Wno-parentheses']

# These folders describe their CUDA programs, in the form that docs/architecture.md gives...
programs = []
subdir('lessons')
subdir('bench')
subdir('tests')

# ...and this loop builds and tests each. With nvcc but no GPU, nvcc also builds a second copy of each lesson.
foreach program : programs
  name = program['name']
  suite = program.get('suite', 'other')
  is_lesson = suite == 'lessons'
  uses_catch2 = program.get('catch2', false)
  nvcc_can_build = have_nvcc and (cublas_dep.found() or not program.get('cublas', false))

  obstacle = ''
  if uses_catch2 and not catch2_dep.found()
    obstacle = no_catch2
  elif runs_on == 'emulator' and program.get('gpu_only', false)
    obstacle = 'this needs a GPU'
  elif runs_on == 'cuda' and not nvcc_can_build
    obstacle = 'this toolkit has no cuBLAS'
  endif
  if obstacle != ''
    if uses_catch2 or program.get('runs', []) != []
      test(name, expect_output, args: ['--skip', obstacle], suite: suite)
    endif
    continue
  endif

  libraries = uses_catch2 ? [catch2_dep] : []
  if runs_on == 'cuda' or (is_lesson and nvcc_can_build)
    architectures = program.get('hopper', false) ? cuda_hopper_arch_args : cuda_arch_args
    target = executable(
      runs_on == 'cuda' ? name : name + '-nvcc',
      program['source'],
      include_directories: root_include,
      cuda_args: architectures,
      link_args: architectures,
      dependencies: [cuda_dep, libraries, program.get('cublas', false) ? cublas_dep : []],
      override_options: cuda_overrides,
      build_by_default: is_lesson and runs_on == 'cuda',
      install: is_lesson and runs_on == 'cuda',
    )
    if is_lesson
      test(
        name + ' builds with nvcc, and fails without a GPU',
        expect_output,
        args: ['--expected', without_gpu.get(name, without_gpu['others']), '--exit', '1', '--', target.full_path()],
        env: {'CUDA_VISIBLE_DEVICES': '-1'},
        depends: target,
        suite: 'nvcc',
      )
    endif
  endif
  if runs_on == 'emulator'
    target = executable(
      name,
      emulator_source.process(
        program['source'],
        extra_args: ['-I' + meson.project_source_root()] + (uses_catch2 ? catch2_include_args : []),
      ),
      dependencies: [emulator_dep, libraries],
      cpp_args: uses_catch2 ? catch2_warnings : [],
      build_by_default: is_lesson,
      install: is_lesson,
    )
  endif

  if is_lesson and runs_on == 'emulator' and can_check
    checked = ['--driver', emulator_driver, '-I', meson.project_source_root(), program['source']]
    checked += ['--'] + program.get('check_args', [])
    test(
      name + ' is silent under the checker',
      cuda_check,
      args: ['--strict', '--scratch', meson.current_build_dir() / name + '-checked'] + checked,
      depends: emulator_check_targets,
      suite: 'checked',
      timeout: 600,
    )
    if program.get('show_traffic', false)
      custom_target(
        name + '-traffic',
        output: name + '-traffic.txt',
        command: [cuda_check, '--traffic-only', '--scratch', meson.current_build_dir() / name + '-traffic'] + checked,
        capture: true,
        depends: [target, emulator_check_targets],
      )
    endif
  elif is_lesson and runs_on == 'emulator'
    test(name + ' is silent under the checker', expect_output, args: ['--skip', no_checker], suite: 'checked')
  endif

  # Programs take turns on a GPU: they would disturb each other's timings, and could exhaust its memory.
  common = {'suite': suite, 'timeout': 600, 'is_parallel': runs_on == 'emulator'}
  if uses_catch2
    test(name, target, kwargs: common + catch2_test)
  endif
  foreach run : uses_catch2 ? [] : program.get('runs', [])
    args = ['--expected', run['expected'], '--exit', run.get('exit', 0).to_string()]
    args += run.get('may_skip', false) ? ['--may-skip'] : []
    args += runs_on == 'emulator' ? ['--emulator'] : []
    args += ['--'] + meson.get_external_property('lesson_wrapper', [])
    args += [target.full_path()] + run.get('args', [])
    args += runs_on == 'emulator' ? run.get('emulator_args', []) : []
    title = ' '.join([name, run.get('name', '')]).strip()
    test(title, expect_output, args: args, env: run.get('env', {}), depends: target, kwargs: common)
  endforeach
endforeach
