#include <tests/fuzz/fuzzer.hpp>
#include <tests/fuzz/table_checks.hpp>

void fuzz(std::string_view input) {
    check_table_bytes(std::string(input), {.limits = {.max_cells = 20'000}});
}
