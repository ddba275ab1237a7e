uikit_add_tests(save THREADS SOURCES
    accounts_test.cpp
    background_test.cpp
    bags_test.cpp
    last_copy_test.cpp
    save_game_test.cpp
    save_tree_test.cpp
    section_test.cpp
    threads_test.cpp
)

# These make system calls fail by having the linker reroute them.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    target_sources(save_tests PRIVATE durability_test.cpp links_and_modes_test.cpp)
    target_link_options(save_tests PRIVATE LINKER:--wrap=write,--wrap=fsync,--wrap=close)
elseif(MINGW)
    target_sources(save_tests PRIVATE windows_durability_test.cpp)
    set_source_files_properties(windows_durability_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_link_options(save_tests PRIVATE
        LINKER:--wrap=__imp_WriteFile,--wrap=__imp_FlushFileBuffers,--wrap=__imp_MoveFileExW)
endif()

# A game whose nlohmann/json differs from the kit's: it works while no JSON passes between the two,
# and otherwise fails to link.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CXX_FLAGS MATCHES "sanitize")
    add_executable(other_json_host other_json_host.cpp)
    uikit_configure_target(other_json_host)
    target_link_libraries(other_json_host PRIVATE uikit::save)
    target_compile_definitions(other_json_host PRIVATE JSON_DIAGNOSTICS=1)
    add_dependencies(save_tests other_json_host)
    add_test(NAME save.other_json COMMAND other_json_host)
    set_tests_properties(save.other_json PROPERTIES LABELS save)

    set(folders $<TARGET_PROPERTY:other_json_host,INCLUDE_DIRECTORIES>)
    separate_arguments(flags UNIX_COMMAND "${CMAKE_CXX_FLAGS}")
    set(calls Migration SaveWriter SaveReader)
    set(macros JSON_DIAGNOSTICS JSON_USE_LEGACY_DISCARDED_VALUE_COMPARISON
        NLOHMANN_JSON_NAMESPACE_NO_VERSION)  # names its types as another version would
    foreach(call macro IN ZIP_LISTS calls macros)
        add_test(NAME save.other_json.${call} COMMAND_EXPAND_LISTS
            COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 ${flags} "-I$<JOIN:${folders},;-I>"
                -D${macro}=1 -DUSES_${call} ${CMAKE_CURRENT_SOURCE_DIR}/other_json_host.cpp
                $<TARGET_FILE:uikit_save> $<TARGET_FILE:uikit_io> $<TARGET_FILE:uikit_core>
                -o other_json_${call})
        set_tests_properties(save.other_json.${call} PROPERTIES LABELS save PASS_REGULAR_EXPRESSION
            "undefined[^\n]*${call}::[^\n]*NeedsTheSameJsonVersionAndMacrosAsUikit")
    endforeach()
endif()
