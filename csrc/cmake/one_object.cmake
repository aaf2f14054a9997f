# Joins the objects into one before they are archived. Each has ELF headers and a symbol table of its
# own, which would make up a fifth of the archive. Each file's code keeps its own section, so that
# --gc-sections still drops what a program does not call.
include(CheckLinkerFlag)
check_linker_flag(C -Wl,--unique=.text VFR_LINKER_KEEPS_SECTIONS)
if(VFR_LINKER_KEEPS_SECTIONS AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(join "<CMAKE_C_COMPILER> <LANGUAGE_COMPILE_FLAGS> -r -nostdlib -Wl,--unique=.text")
  set(CMAKE_C_CREATE_STATIC_LIBRARY
    "${join} -o <TARGET>.o <OBJECTS>" "<CMAKE_AR> rcs <TARGET> <TARGET>.o")
endif()
