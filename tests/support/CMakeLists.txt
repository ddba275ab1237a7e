add_library(uikit_test_support OBJECT files.cpp main.cpp mistakes.cpp shell.cpp
    ${PROJECT_SOURCE_DIR}/demo_app/platform/allocation_count.cpp)
uikit_configure_target(uikit_test_support)
target_link_libraries(uikit_test_support PUBLIC uikit::uikit uikit_dep::doctest PRIVATE uikit_startup)
target_compile_definitions(uikit_test_support
    PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS DOCTEST_CONFIG_USE_STD_HEADERS
    # Only this target knows where the tree is, so that checkouts share the tests through ccache.
    PRIVATE UIKIT_SOURCE_DIR="${PROJECT_SOURCE_DIR}" UIKIT_BINARY_DIR="${PROJECT_BINARY_DIR}")
