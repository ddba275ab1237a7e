# An outside project takes the kit in each of three ways. That compiles it again, so these run only
# under `ctest -C soak`.
foreach(way IN ITEMS add_subdirectory FetchContent find_package)
    add_test(NAME package.${way} CONFIGURATIONS soak COMMAND ${CMAKE_COMMAND}
        -DWAY=${way}
        -DKIT_BUILD=${PROJECT_BINARY_DIR}
        -DWORK=${CMAKE_CURRENT_BINARY_DIR}/${way}
        -DGENERATOR=${CMAKE_GENERATOR}
        -DCOMPILER=${CMAKE_CXX_COMPILER}
        -DLAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}
        -DFLAGS=${CMAKE_CXX_FLAGS}
        -P ${CMAKE_CURRENT_SOURCE_DIR}/check_package.cmake)
    set_tests_properties(package.${way} PROPERTIES LABELS "package;soak" TIMEOUT 3600)
endforeach()

add_test(NAME dependencies COMMAND ${CMAKE_COMMAND} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/dependencies
    -P ${CMAKE_CURRENT_SOURCE_DIR}/check_dependencies.cmake)
set_tests_properties(dependencies PROPERTIES LABELS dependencies)

# Every build compiles the outside project's code, so that it keeps up with the API.
foreach(source IN ITEMS dots_and_lists/mailbox.cpp game/main.cpp game/menus_only.cpp)
    cmake_path(GET source STEM name)
    add_library(package_${name} OBJECT ${source})
    uikit_configure_target(package_${name})
    target_link_libraries(package_${name} PRIVATE uikit_dep::json uikit_dep::imgui)
endforeach()
