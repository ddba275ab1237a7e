#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

/// What each fuzzer defines. It aborts when the code under test breaks a promise.
void fuzz(std::string_view input);

// A fuzzer is one source file, and libFuzzer chooses this name.
// NOLINTNEXTLINE(readability-identifier-naming,misc-definitions-in-headers)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    fuzz({reinterpret_cast<const char*>(data), size});
    return 0;
}
