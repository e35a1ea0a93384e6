# Catch2 programs with no CUDA in them.
host_tests = []

subdir('catch2')
subdir('unit')
subdir('without-gpu')
subdir('modest-card')
subdir('sums')
subdir('sgemm')
subdir('conformance')
subdir('translator')
subdir('pasted')
subdir('checker')

foreach each : host_tests
  if catch2_dep.found()
    program = executable(
      each['name'],
      each['sources'],
      include_directories: root_include,
      dependencies: [each.get('uses', []), catch2_dep],
      override_options: ['optimization=0', unity, 'unity_size=20'],
      build_by_default: false,
    )
    test(each['name'], program, suite: each['suite'], kwargs: catch2_test)
  else
    test(each['name'], expect_output, args: ['--skip', no_catch2], suite: each['suite'])
  endif
endforeach
