uikit_add_tests(recording THREADS LIBRARIES uikit::recording SOURCES
    failures_test.cpp
    recorder_test.cpp
    recording_test.cpp
    replay_file_test.cpp
    ring_test.cpp
)
