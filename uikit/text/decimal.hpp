#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace uikit::detail {

/// A number exactly as it was written: `digits` times ten to the `exponent`. No locale is involved.
struct Decimal {
    bool negative = false;
    std::string digits{};  ///< With no leading or trailing zeros, so empty for zero.
    int exponent = 0;

    /// Reads all of `text`, in the form `-12.5e3`; `+1`, `.5` and `5.` are numbers too.
    static std::optional<Decimal> parse(std::string_view text);

    /// The number times ten to the `places`, if that is whole and fits: 1.25 at 4 places is 12500.
    [[nodiscard]] std::optional<std::int64_t> to_integer(int places = 0) const;
    /// The nearest double, unless the number is too large for one.
    [[nodiscard]] std::optional<double> to_double() const;
    /// The number as JSON spells it, with an exponent only when it is very large or small.
    [[nodiscard]] std::string to_string() const;
};

/// The shortest text that reads back as `number`, which must be finite.
std::string number_text(double number);
/// `number` for people to read, rounded to so many decimals: `1.50`.
std::string with_decimals(double number, int decimals);

}  // namespace uikit::detail
