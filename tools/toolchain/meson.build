# Chooses the back end, and sets up nvcc where there is one.
#
# Sets runs_on ('cuda' or 'emulator'), have_nvcc and have_gpu. With nvcc it also sets cuda_dep, cublas_dep,
# cuda_overrides (for override_options), cuda_arch_args and cuda_hopper_arch_args.

cpp = meson.get_compiler('cpp')
if cpp.get_define('_MSC_VER') != ''
  microsoft_args = ['-D_CRT_SECURE_NO_WARNINGS']
  if cpp.get_argument_syntax() == 'msvc'
    microsoft_args += cpp.get_supported_arguments('/utf-8', '/Zc:preprocessor', '/Zc:__cplusplus')
  endif
  foreach native : meson.is_cross_build() ? [false] : [false, true]
    add_project_arguments(microsoft_args, language: 'cpp', native: native)
  endforeach
endif

runs_on = get_option('runs_on')
have_nvcc = false
have_gpu = false

toolchain = {}
if runs_on == 'emulator'
  toolchain_problems = ['asked for with -Druns_on']
elif meson.is_cross_build()
  toolchain_problems = ['this is a cross build']
else
  nvcc = find_program('nvcc', required: false)
  toolchain_probe = run_command(
    import('python').find_installation(),
    files('probe.py'),
    get_option('gpu_archs'),
    nvcc.found() ? nvcc.full_path() : [],
    check: false,
  )
  if toolchain_probe.returncode() != 0
    error(toolchain_probe.stderr().strip())
  endif
  foreach line : toolchain_probe.stdout().splitlines()
    values = []
    fields = line.split('\t')
    foreach index : range(1, fields.length())
      values += fields[index]
    endforeach
    toolchain += {fields[0]: values}
  endforeach

  # Reading them makes Meson ask again when one changes.
  foreach source : toolchain['sources']
    import('fs').read(source)
  endforeach

  toolchain_problems = toolchain.get('build_problem', [])
  if toolchain_problems == [] and not meson.get_external_property('nvcc_takes_any_name', false)
    foreach special : ['$', '`', '"']
      if (meson.project_source_root() + meson.project_build_root()).contains(special)
        toolchain_problems = [
          f'nvcc would hand the @special@ in this folder\'s path to a shell. Rename it, or use ./workbook run',
        ]
      endif
    endforeach
  endif
  if toolchain_problems == []
    have_nvcc = add_languages('cuda', native: false, required: false)
    toolchain_problems = have_nvcc ? [] : toolchain['if_rejected']
  endif
  have_gpu = toolchain['gpu_problem'] == [] and 'run_problem' not in toolchain
endif

if runs_on == 'cuda' and not have_nvcc
  error('-Druns_on=cuda cannot be met: ' + toolchain_problems[0])
endif
toolchain_problems += toolchain.get('gpu_problem', []) + toolchain.get('run_problem', [])
if runs_on == 'auto'
  runs_on = have_nvcc and have_gpu ? 'cuda' : 'emulator'
endif

if runs_on == 'emulator'
  summary('Back end', 'emulator, on the CPU')
  summary('Why', toolchain_problems)
elif have_gpu
  summary('Back end', 'cuda, on ' + ', '.join(toolchain['devices']))
else
  summary('Back end', 'cuda')
  summary('Builds, but cannot run here', toolchain_problems)
endif

if have_nvcc
  summary('nvcc', meson.get_compiler('cuda').version() + ', for ' + toolchain['targets'][0])
  cuda_arch_args = toolchain['arch_args']
  cuda_hopper_arch_args = toolchain['hopper_arch_args']

  # At optimisation level 0 Meson passes -G, which makes every kernel many times slower.
  cuda_overrides = get_option('optimization') == '0' ? ['optimization=2'] : []

  # Not dependency('cuda'), which takes the toolkit named by CUDA_PATH whichever nvcc is in use.
  # nvcc finds its own headers, and links its own runtime statically.
  cuda_dep = declare_dependency(
    compile_args: toolchain['compile_args'] + (get_option('werror') ? toolchain['werror_args'] : []),
    link_args: toolchain['link_args'] + ['-Wno-deprecated-gpu-targets'],
  )

  cublas_dep = dependency('', required: false)
  if toolchain['cublas'] == []
    summary('cuBLAS', 'not in this toolkit')
  elif host_machine.system() == 'windows'
    cublas_dep = declare_dependency(link_args: toolchain['cublas'][0] / toolchain['cublas'][1])
  else
    cublas_dep = declare_dependency(
      link_args: ['-l:' + toolchain['cublas'][1], '-Wl,-rpath=' + toolchain['cublas'][0]],
    )
  endif

  if cublas_dep.found()
    executable(
      'toolkit-versions',
      'versions.cu',
      cuda_args: cuda_arch_args,
      link_args: cuda_arch_args,
      dependencies: [cuda_dep, cublas_dep],
      override_options: cuda_overrides,
      build_by_default: false,
    )
  endif
endif
