add_library(uikit_test_support OBJECT allocations.cpp files.cpp main.cpp mistakes.cpp)
uikit_configure_target(uikit_test_support)
target_link_libraries(uikit_test_support PUBLIC uikit::uikit uikit_dep::doctest)
target_compile_definitions(uikit_test_support
    PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS DOCTEST_CONFIG_USE_STD_HEADERS
    PRIVATE UIKIT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
