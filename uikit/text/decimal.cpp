#include <uikit/text/decimal.hpp>

#include <uikit/core/message.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace uikit::detail {
namespace {

// Far beyond a double, and small enough that sums of exponents cannot overflow.
constexpr int farthest_exponent = 1'000'000;

bool take_minus(std::string_view& text) {
    const bool minus = text.starts_with('-');
    if (minus || text.starts_with('+')) text.remove_prefix(1);
    return minus;
}

std::string_view take_digits(std::string_view& text) {
    std::size_t size = 0;
    while (size < text.size() && text[size] >= '0' && text[size] <= '9') ++size;
    const std::string_view digits = text.substr(0, size);
    text.remove_prefix(size);
    return digits;
}

}  // namespace

std::optional<Decimal> Decimal::parse(std::string_view text) {
    if (text.size() > farthest_exponent / 2) return std::nullopt;
    Decimal number{.negative = take_minus(text)};
    number.digits = take_digits(text);
    if (text.starts_with('.')) {
        text.remove_prefix(1);
        const std::string_view fraction = take_digits(text);
        number.digits += fraction;
        number.exponent = -static_cast<int>(fraction.size());
    }
    if (number.digits.empty()) return std::nullopt;
    if (text.starts_with('e') || text.starts_with('E')) {
        text.remove_prefix(1);
        const bool minus = take_minus(text);
        const std::string_view digits = take_digits(text);
        if (digits.empty()) return std::nullopt;
        int power = 0;
        for (const char c : digits) power = std::min(power * 10 + (c - '0'), farthest_exponent);
        number.exponent += minus ? -power : power;
    }
    if (!text.empty()) return std::nullopt;

    number.digits.erase(0, number.digits.find_first_not_of('0'));
    if (number.digits.empty()) return Decimal{};
    for (; number.digits.back() == '0'; ++number.exponent) number.digits.pop_back();
    return number;
}

std::optional<std::int64_t> Decimal::to_integer(int places) const {
    if (digits.empty()) return 0;
    const int zeros = exponent + places;
    if (zeros < 0 || static_cast<int>(digits.size()) + zeros > 19) return std::nullopt;
    std::uint64_t size = 0;
    for (const char c : digits) size = size * 10 + static_cast<unsigned>(c - '0');
    for (int i = 0; i < zeros; ++i) size *= 10;
    if (size > std::uint64_t{INT64_MAX} + (negative ? 1U : 0U)) return std::nullopt;
    return static_cast<std::int64_t>(negative ? 0 - size : size);
}

std::optional<double> Decimal::to_double() const {
    // With no decimal point in the text, strtod does not depend on the locale.
    const double size = std::strtod(concat('0', digits, 'e', exponent).c_str(), nullptr);
    if (!std::isfinite(size)) return std::nullopt;
    return negative ? -size : size;
}

std::string Decimal::to_string() const {
    if (digits.empty()) return "0";
    const int before_point = static_cast<int>(digits.size()) + exponent;
    std::string text = digits;
    if (before_point > 21 || before_point < -6) {
        if (text.size() > 1) text.insert(1, 1, '.');
        text += concat('e', before_point - 1);
    } else if (exponent >= 0) {
        text.append(static_cast<std::size_t>(exponent), '0');
    } else if (before_point > 0) {
        text.insert(static_cast<std::size_t>(before_point), 1, '.');
    } else {
        text = concat("0.", std::string(static_cast<std::size_t>(-before_point), '0'), digits);
    }
    return negative ? concat('-', text) : text;
}

std::string number_text(double number) {
    std::array<char, 32> text{};
    char* const end =
        std::to_chars(text.data(), text.data() + text.size(), number, std::chars_format::scientific)
            .ptr;
    const std::string shortest(text.data(), end);
    const std::optional<Decimal> exact = Decimal::parse(shortest);
    return exact ? exact->to_string() : shortest;
}

std::string with_decimals(double number, int decimals) {
    std::array<char, 32> text{};
    static_cast<void>(std::snprintf(text.data(), text.size(), "%.*f", decimals, number));
    return text.data();
}

}  // namespace uikit::detail
