file(GLOB sources CONFIGURE_DEPENDS *.c order/*.c horn/*.c)
add_library(vfr STATIC ${sources})
target_include_directories(vfr PUBLIC include PRIVATE .)
target_compile_options(vfr PRIVATE -Wall -Wextra)
set_target_properties(vfr PROPERTIES
  C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
  C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
