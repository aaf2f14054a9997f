# The library, its header, and the files by which CMake and pkg-config find them.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS vfr EXPORT vfr INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES include/vfr.h TYPE INCLUDE)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/vfr)
install(EXPORT vfr NAMESPACE vfr:: FILE vfr-config.cmake DESTINATION ${package_dir})
write_basic_package_version_file(vfr-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/vfr-config-version.cmake DESTINATION ${package_dir})

# vfr.pc names its folders relative to itself, since the prefix may change at or after installing.
file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/vfr.pc.in vfr.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/vfr.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
