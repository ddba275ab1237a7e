# A game's plug-in: it shares no symbols with the program, and has its own copy of the kit.
add_library(events_plugin SHARED plugin.cpp)
uikit_configure_target(events_plugin)
target_link_libraries(events_plugin PRIVATE uikit::uikit)
set_target_properties(events_plugin PROPERTIES
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

uikit_add_tests(events THREADS LIBRARIES events_plugin SOURCES
    event_bus_model_test.cpp
    event_bus_test.cpp
    event_queue_test.cpp
    event_types_test.cpp
    signal_test.cpp
)
