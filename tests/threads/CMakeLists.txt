# What several threads may share. With its label, all of this folder runs under ThreadSanitizer.
uikit_add_tests(threads LIBRARIES uikit::sim_bridge SOURCES sharing_test.cpp)
add_dependencies(threaded_tests threads_tests)

if(TARGET uikit_client)
    target_sources(threads_tests PRIVATE client_test.cpp)
    target_link_libraries(threads_tests PRIVATE uikit_test_client)
endif()

if(TARGET uikit-battle)
    add_test(NAME threads.cli COMMAND uikit-battle run --scenario melee_1000 --ticks 3 --threads 4)
    set_tests_properties(threads.cli PROPERTIES LABELS threads)
    add_dependencies(threaded_tests uikit-battle)
endif()
