support_sources = files('files.cpp', 'json.cpp')
support_include = include_directories('..')

# With this manifest a tool's arguments, variables and file names are UTF-8 on Windows, as they are elsewhere.
utf8_manifest = []
if host_machine.system() == 'windows'
  utf8_manifest = import('windows').compile_resources(
    'utf8.rc',
    depend_files: 'utf8.manifest',
    include_directories: include_directories('.'),
  )
endif

support_dep = declare_dependency(
  sources: utf8_manifest,
  include_directories: support_include,
  link_with: static_library(
    'support',
    support_sources,
    host_machine.system() == 'windows' ? 'process_windows.cpp' : 'process_posix.cpp',
    include_directories: support_include,
    override_options: ['optimization=1'],
  ),
)

# For the tools that run during a build. Only a cross build needs a second copy.
support_native_dep = support_dep
if meson.is_cross_build()
  support_native_dep = declare_dependency(
    include_directories: support_include,
    link_with: static_library(
      'support-native',
      support_sources,
      build_machine.system() == 'windows' ? 'process_windows.cpp' : 'process_posix.cpp',
      include_directories: support_include,
      native: true,
    ),
  )
endif
