uikit_add_tests(core THREADS SOURCES
    assert_test.cpp
    callback_test.cpp
    executor_test.cpp
    log_test.cpp
    pool_test.cpp
    random_test.cpp
    result_test.cpp
    text_test.cpp
    translator_test.cpp
)
