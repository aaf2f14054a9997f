# A toolchain that builds for 64-bit ARM and runs the tests under qemu. QEMU_CPU names the CPU.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static) # So that qemu needs no ARM libraries.
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64)
