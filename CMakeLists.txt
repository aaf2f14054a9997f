cmake_minimum_required(VERSION 3.18)
project(vfr_fast LANGUAGES C)

add_subdirectory(csrc)

# SKBUILD is also set when someone else's Python package includes this folder for the library.
if(SKBUILD AND CMAKE_PROJECT_NAME STREQUAL PROJECT_NAME)
  add_subdirectory(python)
endif()
