cmake_minimum_required(VERSION 3.18)
project(vfr VERSION 0.1.0 LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

add_subdirectory(csrc)

if(SKBUILD)
  add_subdirectory(python)
endif()
