# The library needs only this folder: cmake -S csrc -B build/c && cmake --build build/c
cmake_minimum_required(VERSION 3.18)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS include/vfr.h)
file(STRINGS include/vfr.h version REGEX "^#define VFR_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(vfr VERSION ${version} LANGUAGES C)

option(VFR_TESTS "Build the C tests, for ctest" OFF)

# Inside someone else's project, these choices are theirs.
if(CMAKE_PROJECT_NAME MATCHES "^vfr(_fast)?$")
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
  endif()
  if(NOT SKBUILD AND NOT VFR_TESTS)
    include(cmake/one_object.cmake)
  endif()
endif()

# Static whatever BUILD_SHARED_LIBS says: the structs may grow, so there is no stable ABI.
file(GLOB sources CONFIGURE_DEPENDS *.c order/*.c horn/*.c route/*.c sudoku/*.c)
add_library(vfr STATIC ${sources})
add_library(vfr::vfr ALIAS vfr)
target_include_directories(vfr PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE .)
target_compile_options(vfr PRIVATE -Wall -Wextra)
set_target_properties(vfr PROPERTIES
  C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
  C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)

# A wheel holds the extension modules, which have the library linked in.
if(NOT SKBUILD)
  include(cmake/install.cmake)
endif()

# Each tests/test_*.c is a program that exits with 0 if it passes. It runs with the best kernels
# that the CPU has, and again with the portable ones.
if(VFR_TESTS)
  enable_testing()
  file(GLOB tests CONFIGURE_DEPENDS tests/test_*.c)
  foreach(test ${tests})
    get_filename_component(name ${test} NAME_WE)
    add_executable(${name} ${test})
    target_include_directories(${name} PRIVATE .)
    target_compile_options(${name} PRIVATE -Wall -Wextra)
    target_link_libraries(${name} PRIVATE vfr)
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT VFR_KERNELS= TIMEOUT 300)
    if(NOT name MATCHES "test_(horn|route)") # These use no kernels.
      add_test(NAME ${name}_portable COMMAND ${name})
      set_tests_properties(${name}_portable PROPERTIES ENVIRONMENT VFR_KERNELS=portable TIMEOUT 300)
    endif()
  endforeach()
  add_subdirectory(fuzz)
endif()
