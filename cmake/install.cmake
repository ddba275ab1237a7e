# What `cmake --install` and CPack put in a package. docs/install.md describes the result.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/uikit)
# The programs look for their data in ../share/uikit, from their own folder.
cmake_path(SET data_dir NORMALIZE ${CMAKE_INSTALL_BINDIR}/../share/uikit)
set(source_dir ${data_dir}/src)

install(DIRECTORY uikit sim_bridge TYPE INCLUDE FILES_MATCHING PATTERN *.hpp
    REGEX "/(uikit/tables/tool|uikit/tables/xlsx/detail|sim_bridge/cli)$" EXCLUDE)

# Each library has its own export, so that a host can do without one and what it needs.
foreach(name IN ITEMS uikit xlsx sim_bridge)
    if(TARGET uikit_${name})
        install(TARGETS uikit_${name} EXPORT uikit-${name}-targets
            INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
        install(EXPORT uikit-${name}-targets NAMESPACE uikit:: DESTINATION ${package_dir})
    endif()
endforeach()

# ImGui has no stable ABI, so what draws is installed as source, for the host to compile.
function(uikit_install_as_source name out)
    set(installed "")
    if(TARGET uikit_${name})
        get_target_property(sources uikit_${name} SOURCES)
        get_target_property(base uikit_${name} SOURCE_DIR)
        foreach(source IN LISTS sources)
            cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${base} NORMALIZE)
            cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE path)
            cmake_path(GET path PARENT_PATH folder)
            install(FILES ${source} DESTINATION ${source_dir}/${folder})
            list(APPEND installed ${path})
        endforeach()
    endif()
    list(JOIN installed "\n            " lines)
    set(${out} ${lines} PARENT_SCOPE)
endfunction()
uikit_install_as_source(imgui imgui_sources)
uikit_install_as_source(inspector inspector_sources)

foreach(program IN ITEMS uikit-demo uikit-tables uikit-battle)
    if(TARGET ${program})
        install(TARGETS ${program})
    endif()
endforeach()
if(TARGET uikit-demo OR TARGET uikit-battle)
    install(DIRECTORY demo_app/data/ DESTINATION ${data_dir})
endif()
install(FILES LICENSE TYPE DOC)
install(DIRECTORY docs/ TYPE DOC PATTERN CMakeLists.txt EXCLUDE)

configure_package_config_file(cmake/uikit-config.cmake.in uikit-config.cmake
    INSTALL_DESTINATION ${package_dir} PATH_VARS source_dir CMAKE_INSTALL_BINDIR
    NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(uikit-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES
    ${PROJECT_BINARY_DIR}/uikit-config.cmake
    ${PROJECT_BINARY_DIR}/uikit-config-version.cmake
    cmake/dependencies.cmake
    cmake/tables.cmake
    DESTINATION ${package_dir})

if(PROJECT_IS_TOP_LEVEL)
    if(WIN32)
        set(CPACK_GENERATOR ZIP)
    else()
        set(CPACK_GENERATOR TGZ)
    endif()
    set(CPACK_PACKAGE_FILE_NAME uikit-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
    set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
    set(CPACK_VERBATIM_VARIABLES ON)
    include(CPack)
endif()
