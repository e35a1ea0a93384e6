# Sets catch2_dep (not found where there is no Catch2), catch2_include_args for the emulator's preprocessor,
# and catch2_test, the keywords that every test() of a Catch2 program takes.

no_catch2 = 'Catch2 v3 is missing; ./workbook test fetches it'
catch2_test = {'protocol': 'tap', 'args': ['--out', '%stderr']}
catch2_from = get_option('catch2')
catch2_library = dependency('', required: false)
catch2_folders = []

if catch2_from == 'wrap'
  catch2_library = subproject(
    'catch2',
    default_options: ['tests=false', 'warning_level=0', 'werror=false', 'optimization=0'],
  ).get_variable('catch2_dep')
  foreach root : [meson.project_source_root(), meson.project_build_root()]
    catch2_folders += root / 'subprojects/Catch2-3.7.1/src'
  endforeach
elif catch2_from != 'installed'
  catch2_folders += catch2_from / 'include'
  catch2_library = declare_dependency(
    compile_args: '-I' + catch2_from / 'include',
    dependencies: meson.get_compiler('cpp').find_library('Catch2', dirs: catch2_from / 'lib'),
  )
elif not meson.is_cross_build()
  catch2_library = dependency('catch2', version: '>=3.3', method: 'pkg-config', required: false)
  if catch2_library.found()
    catch2_folders += catch2_library.get_variable('includedir')
  endif
endif

catch2_include_args = []
foreach folder : catch2_folders
  catch2_include_args += '-I' + folder
endforeach

catch2_dep = catch2_library
if catch2_library.found()
  catch2_dep = declare_dependency(
    dependencies: catch2_library,
    link_with: static_library(
      'catch2-main',
      'main.cpp',
      dependencies: catch2_library,
      override_options: ['optimization=0'],
      build_by_default: false,
    ),
  )
endif
