# uikit_add_fuzzer(<name> [SEEDS <folder>...] [LIBRARIES <target>...])
#
# Compiles <name>_fuzzer.cpp in every build, so that it cannot rot. The `fuzz` preset also links it
# with libFuzzer, and makes a test that runs it for UIKIT_FUZZ_SECONDS from the seed files.
set(UIKIT_FUZZ_SECONDS 30 CACHE STRING "How long each fuzzer runs under the fuzz preset")
add_custom_target(fuzzers)

function(uikit_add_fuzzer name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SEEDS;LIBRARIES")
    set(target ${name}_fuzzer)
    if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
        add_executable(${target} ${target}.cpp)
        target_link_options(${target} PRIVATE -fsanitize=fuzzer)
        set(corpus ${CMAKE_CURRENT_BINARY_DIR}/${name}_corpus)
        file(MAKE_DIRECTORY ${corpus})
        list(TRANSFORM arg_SEEDS PREPEND ${PROJECT_SOURCE_DIR}/)
        add_test(NAME fuzz.${name} COMMAND ${target}
            -max_total_time=${UIKIT_FUZZ_SECONDS} -max_len=4096 -timeout=20 ${corpus} ${arg_SEEDS})
        set_tests_properties(fuzz.${name} PROPERTIES LABELS fuzz)
    else()
        add_library(${target} OBJECT ${target}.cpp)
    endif()
    uikit_configure_target(${target})
    target_link_libraries(${target} PRIVATE uikit::uikit ${arg_LIBRARIES})
    add_dependencies(fuzzers ${target})
endfunction()

uikit_add_fuzzer(json SEEDS tests/tables/data)
uikit_add_fuzzer(table SEEDS tests/tables/data tests/fuzz/seeds/table)
if(TARGET uikit::xlsx)
    uikit_add_fuzzer(xlsx SEEDS tests/fuzz/seeds/xlsx LIBRARIES uikit::xlsx uikit_dep::libzip)
endif()
