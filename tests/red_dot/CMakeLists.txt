uikit_add_tests(red_dot SOURCES
    red_dots_test.cpp
)
