#pragma once

#include <uikit/core/decimal.hpp>

#include <optional>
#include <string_view>

namespace uikit::tables::detail {

/// A spreadsheet keeps this many digits of a number.
constexpr int spreadsheet_digits = 15;

struct WrittenNumber {
    uikit::detail::Decimal value{};
    /// The spelling is one that spreadsheets and floats give to a whole number they have rounded.
    bool maybe_rounded = false;
};

/// Reads a number as people type it, with `decimal` ('.' or ',') as its decimal mark. Thousands may
/// be grouped by the other mark, spaces or apostrophes. Digits may be full-width; `20%` is 0.2.
std::optional<WrittenNumber> read_number(std::string_view text, char decimal);

}  // namespace uikit::tables::detail
