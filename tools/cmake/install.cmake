# What `cmake --install` and `cpack` put on a system.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS thiolscan)
install(PROGRAMS tools/slurm/thiolscan-sbatch TYPE BIN)
install(FILES tools/snakemake/Snakefile data/example.fasta DESTINATION ${CMAKE_INSTALL_DATADIR}/thiolscan)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(FILES data/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR}/data)
install(DIRECTORY docs TYPE DOC)

add_custom_command(OUTPUT thiolscan.1 thiolscan.bash DEPENDS thiolscan
    COMMAND thiolscan manual page > thiolscan.1
    COMMAND thiolscan manual completion > thiolscan.bash)
add_custom_target(manual ALL DEPENDS thiolscan.1 thiolscan.bash)
install(FILES ${PROJECT_BINARY_DIR}/thiolscan.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/thiolscan.bash RENAME thiolscan
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/thiolscan)
install(TARGETS thiolscan_library EXPORT thiolscan FILE_SET HEADERS)
install(EXPORT thiolscan NAMESPACE thiolscan:: FILE thiolscan-config.cmake DESTINATION ${package_dir})
write_basic_package_version_file(thiolscan-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/thiolscan-config-version.cmake DESTINATION ${package_dir})

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The thiolscan developers")
set(CPACK_PACKAGE_DESCRIPTION "Scans whole proteomes, and trains, evaluates and audits models of cysteine sites.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libxgboost0, python3-propka")
include(CPack)
