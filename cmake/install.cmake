# What `cmake --install` and CPack put in a package. docs/install.md describes the result.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/uikit)
# The programs look for their data in ../share/uikit, from their own folder.
cmake_path(SET data_dir NORMALIZE ${CMAKE_INSTALL_BINDIR}/../share/uikit)
set(source_dir ${data_dir}/src)

install(DIRECTORY uikit sim_bridge TYPE INCLUDE FILES_MATCHING PATTERN *.hpp
    REGEX "/(uikit/tables/tool|uikit/tables/xlsx/detail|sim_bridge/cli)$" EXCLUDE)

# Each library becomes a call in uikit-config.cmake, so that a host can do without one and what it
# needs. ImGui and Lua have no stable ABI, so what uses them is installed as source,
# for the host to compile.
set(library_calls "")
get_property(libraries GLOBAL PROPERTY uikit_libraries)
foreach(name IN LISTS libraries)
    get_property(needs TARGET uikit_${name} PROPERTY uikit_needs)
    get_property(as_source TARGET uikit_${name} PROPERTY uikit_as_source)
    list(JOIN needs " " call)
    if(as_source)
        string(APPEND call " SOURCES")
        get_property(sources TARGET uikit_${name} PROPERTY SOURCES)
        get_property(base TARGET uikit_${name} PROPERTY SOURCE_DIR)
        foreach(source IN LISTS sources)
            cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${base} NORMALIZE)
            cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE path)
            cmake_path(GET path PARENT_PATH folder)
            install(FILES ${source} DESTINATION ${source_dir}/${folder})
            string(APPEND call "\n    ${path}")
        endforeach()
    else()
        string(APPEND call " COMPILED")
        install(TARGETS uikit_${name} EXPORT uikit-${name}-targets
            INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
        install(EXPORT uikit-${name}-targets NAMESPACE uikit:: DESTINATION ${package_dir})
    endif()
    string(APPEND library_calls "uikit_import(${name} NEEDS ${call})\n")
endforeach()

foreach(program IN ITEMS uikit-demo uikit-inspect uikit-tables uikit-battle)
    if(TARGET ${program})
        install(TARGETS ${program})
    endif()
endforeach()
if(TARGET uikit-demo OR TARGET uikit-battle)
    install(DIRECTORY demo_app/data/ DESTINATION ${data_dir})
endif()
install(FILES uikit/lua/meta/uikit.lua DESTINATION ${data_dir}/lua)
install(FILES CHANGELOG.md LICENSE TYPE DOC)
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
install(DIRECTORY cmake/find DESTINATION ${package_dir})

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
