cmake_minimum_required(VERSION 3.18)
project(race LANGUAGES C)

find_package(vfr 0.1 REQUIRED)

add_executable(race race.c)
target_link_libraries(race PRIVATE vfr::vfr)
