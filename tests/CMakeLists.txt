uikit_find(doctest TARGETS doctest::doctest PACKAGE doctest REQUIRED)

add_subdirectory(support)

# What the tsan preset builds: every test program declared with THREADS.
add_custom_target(threaded_tests)

# uikit_add_tests(<label> SOURCES <file>... [LIBRARIES <target>...] [REAL_DATA] [THREADS] [SOAK])
#
# Builds <label>_tests and registers it under the CTest label <label>. With REAL_DATA, its
# TEST_SUITE("real data") is a test of its own, which is skipped unless UIKIT_REAL_DATA is set. With
# THREADS, so is its TEST_SUITE("threads"), which also runs under ThreadSanitizer. With SOAK, its
# TEST_SUITE("soak") runs only under `ctest -C soak`, as `./run check-all` does.
function(uikit_add_tests label)
    cmake_parse_arguments(PARSE_ARGV 1 arg "REAL_DATA;THREADS;SOAK" "" "SOURCES;LIBRARIES")
    set(program ${label}_tests)
    add_executable(${program} ${arg_SOURCES})
    uikit_configure_target(${program})
    target_link_libraries(${program} PRIVATE uikit_test_support ${arg_LIBRARIES})
    set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

    set(apart "")
    if(arg_REAL_DATA)
        add_test(NAME ${label}.real_data COMMAND ${program} "--test-suite=real data")
        set_tests_properties(${label}.real_data PROPERTIES LABELS ${label} SKIP_RETURN_CODE 77)
        string(APPEND apart "real data,")
    endif()
    if(arg_THREADS)
        add_test(NAME ${label}.threads COMMAND ${program} --test-suite=threads)
        set_tests_properties(${label}.threads PROPERTIES LABELS "${label};threads")
        add_dependencies(threaded_tests ${program})
        string(APPEND apart "threads,")
    endif()
    if(arg_SOAK)
        add_test(NAME ${label}.soak COMMAND ${program} --test-suite=soak CONFIGURATIONS soak)
        set_tests_properties(${label}.soak PROPERTIES LABELS "${label};soak" TIMEOUT 3600)
        string(APPEND apart "soak,")
    endif()
    add_test(NAME ${label} COMMAND ${program} "--test-suite-exclude=${apart}")
    set_tests_properties(${label} PROPERTIES LABELS ${label})
endfunction()

add_subdirectory(layers)
add_subdirectory(core)
add_subdirectory(events)
add_subdirectory(binding)
add_subdirectory(task)
add_subdirectory(save)
add_subdirectory(tables)
add_subdirectory(list)
add_subdirectory(red_dot)
add_subdirectory(inventory)
if(TARGET uikit::imgui)
    add_subdirectory(imgui)
endif()
add_subdirectory(sim_bridge)
if(UIKIT_BUILD_DEMO)
    add_subdirectory(ui)
endif()
