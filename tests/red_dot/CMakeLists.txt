uikit_add_tests(red_dot SOAK SOURCES
    budget_test.cpp
    dot_file_test.cpp
    explain_test.cpp
    file_patterns_test.cpp
    late_names_test.cpp
    live_game_test.cpp
    mistakes_test.cpp
    model_test.cpp
    red_dots_test.cpp
    reset_test.cpp
    row_dots_test.cpp
    saved_sample_test.cpp
    seen_marks_test.cpp
    triggers_test.cpp
)
