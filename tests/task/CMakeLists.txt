uikit_add_tests(task THREADS SOURCES
    cancel_test.cpp
    mistakes_test.cpp
    scheduler_test.cpp
    sources_test.cpp
    when_test.cpp
)
