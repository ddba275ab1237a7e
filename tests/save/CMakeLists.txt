uikit_add_tests(save SOURCES
    save_game_test.cpp
    section_test.cpp
)

# These make system calls fail by having the linker reroute them.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    target_sources(save_tests PRIVATE durability_test.cpp)
    target_link_options(save_tests PRIVATE LINKER:--wrap=write,--wrap=fsync,--wrap=close)
elseif(MINGW)
    target_sources(save_tests PRIVATE windows_durability_test.cpp)
    set_source_files_properties(windows_durability_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_link_options(save_tests PRIVATE
        LINKER:--wrap=__imp_WriteFile,--wrap=__imp_FlushFileBuffers,--wrap=__imp_MoveFileExW)
endif()
