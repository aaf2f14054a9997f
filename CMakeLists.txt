cmake_minimum_required(VERSION 3.18)
project(vfr_fast LANGUAGES C)

add_subdirectory(csrc)

if(SKBUILD)
  add_subdirectory(python)
endif()
