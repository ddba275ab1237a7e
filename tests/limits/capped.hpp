#pragma once

#include <tests/support/checks.hpp>
#include <tests/support/files.hpp>
#include <uikit/core/callback.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace test {

inline constexpr std::uint64_t mib = 1U << 20U;

/// Part of a file. In text that is repeated, `$` stands for the repeat's number, from 0.
struct Piece {
    // NOLINTBEGIN(google-explicit-constructor): a file is written as a list of texts
    Piece(const char* once) : text(once) {}
    Piece(std::string repeated, std::uint64_t count = 1)
        : text(std::move(repeated)), times(count) {}
    // NOLINTEND(google-explicit-constructor)

    std::string text;
    std::uint64_t times = 1;
};
using Pieces = std::vector<Piece>;

/// A folder of files, and child processes that read them with a minute of CPU time and a cap on
/// their address space. Whatever ends a child, other than success or a refusal, fails the test.
/// Each run prints its peak memory and its time.
class Capped {
public:
    /// Never holds the file in memory, where every later child would inherit it.
    std::string write(std::string_view name, const Pieces& pieces) const;

    /// What `read` returns.
    std::string call(std::uint64_t cap_mib, uikit::CallbackRef<std::string()> read) const;
    /// The start of what a shell command prints, run in the folder with the kit's programs on its
    /// path.
    [[nodiscard]] std::string run(std::uint64_t cap_mib, const std::string& command) const;
    /// A file that never ends.
    [[nodiscard]] std::string endless_file() const;

    TempFolder folder;
};

/// "ok", or the message.
std::string outcome(const auto& result) {
    return result ? "ok" : result.error().message();
}

}  // namespace test
