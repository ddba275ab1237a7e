if(TARGET uikit-battle)
    uikit_add_tests(cli REAL_DATA SOURCES cli_test.cpp LIBRARIES uikit::content uikit::timeline)
    add_dependencies(cli_tests uikit-battle)
endif()
