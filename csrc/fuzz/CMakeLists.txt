# Fuzz targets for every function of vfr.h, and tests that run short of memory and stack.
# In an ordinary test build each target is a test, which is fed seeded random bytes.
option(VFR_FUZZ "Link the fuzz targets with libFuzzer; needs clang" OFF)

add_library(harness INTERFACE)
target_include_directories(harness INTERFACE ..)
target_compile_options(harness INTERFACE -Wall -Wextra)
target_link_libraries(harness INTERFACE vfr)

add_library(faults OBJECT faults.c)
target_link_libraries(faults PUBLIC harness)
add_library(input OBJECT input.c)
target_link_libraries(input PUBLIC harness)

function(add_harsh_test name)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT VFR_KERNELS= TIMEOUT 300)
endfunction()

if(NOT APPLE) # Its linker has no --wrap.
  target_compile_definitions(faults PRIVATE WRAP_ALLOCATIONS)
  target_link_options(faults INTERFACE
    LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)
  add_executable(test_allocations test_allocations.c)
  target_link_libraries(test_allocations PRIVATE faults)
  add_harsh_test(test_allocations)
endif()

find_package(Threads REQUIRED)
add_executable(test_stack test_stack.c)
target_link_libraries(test_stack PRIVATE harness Threads::Threads)
add_harsh_test(test_stack)

foreach(area order horn sudoku route)
  add_executable(fuzz_${area} ${area}.c)
  target_link_libraries(fuzz_${area} PRIVATE input faults)
  if(VFR_FUZZ)
    target_link_options(fuzz_${area} PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(fuzz_${area} PRIVATE seeded.c)
    add_harsh_test(fuzz_${area})
  endif()
endforeach()
target_sources(fuzz_order PRIVATE problems.c)

if(VFR_FUZZ)
  # Tracing comparisons costs several times the speed, and the targets supply the edge values.
  target_compile_options(vfr PRIVATE -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
endif()
