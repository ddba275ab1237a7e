uikit_add_tests(save SOURCES
    save_game_test.cpp
    section_test.cpp
)

# These fork, and make system calls fail by having the linker reroute them.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    target_sources(save_tests PRIVATE durability_test.cpp)
    target_link_options(save_tests PRIVATE LINKER:--wrap=write,--wrap=fsync,--wrap=close)
endif()
