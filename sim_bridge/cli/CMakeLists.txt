uikit_add_program(uikit-battle inspect.cpp main.cpp path.cpp replays.cpp run.cpp stats.cpp)
target_link_libraries(uikit-battle PRIVATE uikit::content uikit::recording uikit_dep::cli11)
