if(TARGET uikit-battle)
    uikit_add_tests(cli REAL_DATA SOURCES cli_test.cpp LIBRARIES uikit::sim_bridge)
    add_dependencies(cli_tests uikit-battle)
endif()
