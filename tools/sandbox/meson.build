# Marking needs Linux; elsewhere `workbook grade` says so.
if host_machine.system() == 'linux'
  confine = executable(
    'confine',
    'confine.cpp',
    'system_calls.cpp',
    include_directories: tools_include,
    override_options: ['optimization=1'],
  )
endif
