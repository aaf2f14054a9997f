# The library needs only this folder: cmake -S csrc -B build/c && cmake --build build/c
cmake_minimum_required(VERSION 3.18)
project(vfr LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c order/*.c horn/*.c)
add_library(vfr STATIC ${sources})
target_include_directories(vfr PUBLIC include PRIVATE .)
target_compile_options(vfr PRIVATE -Wall -Wextra)
set_target_properties(vfr PROPERTIES
  C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
  C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)

# A wheel holds the extension modules, which have the library linked in.
if(NOT SKBUILD)
  include(GNUInstallDirs)
  install(TARGETS vfr)
  install(FILES include/vfr.h TYPE INCLUDE)
endif()
