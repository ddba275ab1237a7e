#pragma once

#include <uikit/text/decimal.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// Numbers and flags as designers type them, for a table's cells and an item's properties alike.

namespace uikit::detail {

/// A spreadsheet keeps this many digits of a number.
constexpr int spreadsheet_digits = 15;
constexpr std::string_view rounding_advice =
    ", which a spreadsheet may have rounded; type it in full, in a cell formatted as text";

struct WrittenNumber {
    Decimal value{};
    /// The spelling is one that spreadsheets and floats give to a whole number they have rounded.
    bool maybe_rounded = false;
};

/// Reads a number as people type it, with `decimal` ('.' or ',') as its decimal mark. Thousands may
/// be grouped by the other mark, spaces or apostrophes. Digits may be full-width; `20%` is 0.2.
std::optional<WrittenNumber> read_number(std::string_view text, char decimal);

/// What is known of how a file writes its numbers, which settles whether `1,500` is 1500 or 1.5.
struct NumberStyle {
    char stated = 0;          ///< The decimal mark that the schema names.
    bool semicolons = false;  ///< They part the fields, as they do where decimals take a comma.
    bool seen_point = false;  ///< Some cell is a number only if the point marks decimals.
    bool seen_comma = false;
    bool exact = false;  ///< The text is a stored number, spelled as in JSON.

    void learn_from(std::string_view cell);
    /// The decimal mark, or 0 if nothing tells.
    [[nodiscard]] char decimal() const noexcept;
    /// Whether nothing suggests a decimal comma, so that `1.234` is no puzzle.
    [[nodiscard]] bool point_likely() const noexcept;
};

/// Why a cell's text gave no value.
struct Unreadable {
    std::string_view advice{};  ///< Follows "expected a number, found ...".
    std::string doubt{};        ///< The whole cause, if the text can be read in two ways.

    [[nodiscard]] std::string cause(std::string_view expected, std::string_view text) const;
};

template <class T>
struct CellReading {
    std::optional<T> value{};
    Unreadable why{};
};

CellReading<WrittenNumber> parse_decimal(std::string_view text, NumberStyle style);
CellReading<std::int64_t> parse_integer(std::string_view text, NumberStyle style);
CellReading<double> parse_double(std::string_view text, NumberStyle style);
CellReading<bool> parse_boolean(std::string_view text);

}  // namespace uikit::detail
