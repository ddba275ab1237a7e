# The target exists once `./run bench` has installed the peers.
find_package(benchmark QUIET)
find_path(UIKIT_BOOST_INCLUDE boost/signals2.hpp)
find_path(UIKIT_NANOFLANN_INCLUDE nanoflann.hpp)
if(NOT (benchmark_FOUND AND UIKIT_BOOST_INCLUDE AND UIKIT_ENTT_INCLUDE AND UIKIT_NANOFLANN_INCLUDE
        AND TARGET uikit::lua))
    return()
endif()

add_executable(uikit-bench
    bag_bench.cpp
    bus_bench.cpp
    client_bench.cpp
    client_script.cpp
    compile_bench.cpp
    dots_bench.cpp
    dots_tracked_bench.cpp
    grid_bench.cpp
    list_bench.cpp
    lua_bench.cpp
    main.cpp
    pool_bench.cpp
    record_bench.cpp
    save_bench.cpp
    seek_bench.cpp
    tick_bench.cpp
    trees_bench.cpp
    view_bench.cpp
    ../support/files.cpp
    ${PROJECT_SOURCE_DIR}/demo_app/platform/allocation_count.cpp
)
uikit_configure_target(uikit-bench)
set_source_files_properties(client_script.cpp PROPERTIES UNITY_GROUP client_script)
set_target_properties(uikit-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${uikit_program_root}/bin)
target_include_directories(uikit-bench SYSTEM PRIVATE
    ${UIKIT_BOOST_INCLUDE} ${UIKIT_ENTT_INCLUDE} ${UIKIT_NANOFLANN_INCLUDE})
target_compile_definitions(uikit-bench PRIVATE
    UIKIT_BINARY_DIR="${PROJECT_BINARY_DIR}"
    UIKIT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    UIKIT_COMPILER="${CMAKE_CXX_COMPILER}"
    UIKIT_INCLUDE_ROOT="${PROJECT_SOURCE_DIR}"
    UIKIT_VERSION="${PROJECT_VERSION}")
# Both sides start their functions on a cache line, wherever the linker puts them.
target_compile_options(uikit-bench PRIVATE -falign-functions=64)
target_link_libraries(uikit-bench PRIVATE
    benchmark::benchmark
    uikit::lua
    uikit_test_client
    uikit_dep::cli11
    uikit_dep::fmt
)
