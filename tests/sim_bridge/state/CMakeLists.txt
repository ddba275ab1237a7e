uikit_add_tests(state LIBRARIES uikit::state SOURCES
    names_test.cpp
    rows_test.cpp
    snapshot_test.cpp
    standard_types_test.cpp
    text_diff_test.cpp
    value_test.cpp
)
if(TARGET uikit_dep::entt)
    uikit_add_tests(entt LIBRARIES uikit::timeline uikit_dep::entt SOURCES entt_test.cpp)
endif()

# The file compiles as it stands, and must not once a member is missing from a declaration.
add_library(state_left_out OBJECT left_out.cpp)
uikit_configure_target(state_left_out)
add_test(NAME state.left_out COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only -DLEAVE_OUT
    -I${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/left_out.cpp)
set_tests_properties(state.left_out PROPERTIES
    LABELS state PASS_REGULAR_EXPRESSION "(decomposes into|binds to) 3 elements")
add_test(NAME state.left_out_of_derived COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only
    -DLEAVE_OUT_OF_DERIVED -I${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR}/left_out.cpp)
set_tests_properties(state.left_out_of_derived PROPERTIES
    LABELS state PASS_REGULAR_EXPRESSION "list every member and base class of Captain")
