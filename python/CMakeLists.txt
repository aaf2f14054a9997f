find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
include(UseCython)

# Each .pyx becomes a module of vfr_fast._core, with the parts of the library that it calls.
file(GLOB bindings CONFIGURE_DEPENDS *.pyx)
foreach(binding ${bindings})
  get_filename_component(name ${binding} NAME_WE)
  cython_transpile(${binding} LANGUAGE C MODULE_NAME vfr_fast._core.${name}
    CYTHON_ARGS -3 OUTPUT_VARIABLE source)
  python_add_library(${name} MODULE ${source} WITH_SOABI)
  target_link_libraries(${name} PRIVATE vfr)
  install(TARGETS ${name} DESTINATION vfr_fast/_core)
endforeach()
