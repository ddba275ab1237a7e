# uikit_add_fuzzer(<name> [WORDS <dictionary>] [SEEDS <folder>...] [LIBRARIES <target>...])
#
# Compiles <name>_fuzzer.cpp in every build, so that it cannot rot. The `fuzz` preset also links it
# with libFuzzer, and makes a test that runs it from the seed files, for as many seconds as the
# environment variable UIKIT_FUZZ_SECONDS held when the preset was configured.
set(fuzz_seconds 20)
if(DEFINED ENV{UIKIT_FUZZ_SECONDS})
    set(fuzz_seconds $ENV{UIKIT_FUZZ_SECONDS})
endif()
math(EXPR fuzz_timeout "${fuzz_seconds} + 600")
add_custom_target(fuzzers)

function(uikit_add_fuzzer name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "WORDS" "SEEDS;LIBRARIES")
    set(target ${name}_fuzzer)
    if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
        add_executable(${target} ${target}.cpp)
        target_link_options(${target} PRIVATE -fsanitize=fuzzer)
        set(corpus ${CMAKE_CURRENT_BINARY_DIR}/${name}_corpus)
        file(MAKE_DIRECTORY ${corpus})
        list(TRANSFORM arg_SEEDS PREPEND ${PROJECT_SOURCE_DIR}/)
        if(arg_WORDS)
            set(arg_WORDS -dict=${CMAKE_CURRENT_SOURCE_DIR}/words/${arg_WORDS}.dict)
        endif()
        add_test(NAME fuzz.${name} COMMAND ${target} -max_total_time=${fuzz_seconds} -max_len=8192
            -timeout=20 -malloc_limit_mb=512 ${arg_WORDS} ${corpus} ${arg_SEEDS})
        set_tests_properties(fuzz.${name} PROPERTIES LABELS fuzz TIMEOUT ${fuzz_timeout})
    else()
        add_library(${target} OBJECT ${target}.cpp)
    endif()
    uikit_configure_target(${target})
    target_link_libraries(${target} PRIVATE uikit::uikit ${arg_LIBRARIES})
    add_dependencies(fuzzers ${target})
endfunction()

uikit_add_fuzzer(json WORDS json SEEDS tests/tables/data)
uikit_add_fuzzer(table WORDS table SEEDS tests/tables/data tests/fuzz/seeds/table)
if(TARGET uikit::xlsx)
    uikit_add_fuzzer(xlsx WORDS xlsx SEEDS tests/fuzz/seeds/xlsx
        LIBRARIES uikit::xlsx uikit_dep::libzip)
endif()
uikit_add_fuzzer(schema WORDS json SEEDS tests/tables/data tests/fuzz/seeds/schema)
uikit_add_fuzzer(dot_graph WORDS json SEEDS tests/fuzz/seeds/dot_graph)
uikit_add_fuzzer(save WORDS json SEEDS tests/save tests/fuzz/seeds/save)
uikit_add_fuzzer(names SEEDS tests/fuzz/seeds/names LIBRARIES uikit::sim_bridge)
uikit_add_fuzzer(replay SEEDS tests/sim_bridge/timeline/fixtures tests/fuzz/seeds/replay
    LIBRARIES uikit::sim_bridge)
uikit_add_fuzzer(map WORDS map SEEDS tests/fuzz/seeds/map LIBRARIES uikit::sim_bridge)
uikit_add_fuzzer(tree WORDS json SEEDS tests/fuzz/seeds/tree LIBRARIES uikit::sim_bridge)
uikit_add_fuzzer(formula WORDS formula SEEDS tests/fuzz/seeds/formula LIBRARIES uikit::sim_bridge)
uikit_add_fuzzer(scenario WORDS json SEEDS tests/fuzz/seeds/scenario LIBRARIES uikit::sim_bridge)
uikit_add_fuzzer(battle SEEDS tests/fuzz/seeds/battle LIBRARIES uikit::sim_bridge)
target_compile_definitions(battle_fuzzer PRIVATE
    UIKIT_SMALL_SCENARIO="${CMAKE_CURRENT_SOURCE_DIR}/seeds/scenario/every_file.txt"
    UIKIT_SKIRMISH="${PROJECT_SOURCE_DIR}/demo_app/data/battle/skirmish.json")
