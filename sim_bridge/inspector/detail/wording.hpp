#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/imgui/text.hpp>

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sim_bridge::detail {

/// Text that a panel keeps between frames. It is translated each time that it is shown.
struct Phrase {
    /// Null for text that has no translation, such as an error: `values[0]` is then all of it.
    const char* english = nullptr;
    std::vector<std::string> values{};

    static Phrase verbatim(std::string text) { return {nullptr, {std::move(text)}}; }
    [[nodiscard]] bool empty() const { return english == nullptr && values.empty(); }
};

/// A number as text, without allocating.
class Digits {
public:
    explicit Digits(std::int64_t number);
    Digits(double number, int precision);
    // NOLINTNEXTLINE(google-explicit-constructor): stands in a list of values
    operator std::string_view() const { return text_.data(); }

private:
    std::array<char, 32> text_{};
};

/// The panels' words in the host's language. Text that it returns lasts until its next use.
class Wording {
public:
    explicit Wording(uikit::Callback<const char*(const char*)> translate);

    /// Translates, then puts `values` in place of `{0}` to `{9}`.
    std::string_view operator()(const char* english,
                                std::initializer_list<std::string_view> values = {});
    std::string_view operator()(const Phrase& phrase);
    /// For a widget, whose id comes from the English.
    uikit::imgui::Label label(const char* english);

private:
    template <class Text>
    std::string_view fill(const char* english, std::span<const Text> values);

    uikit::Callback<const char*(const char*)> translate_;
    std::string text_;
};

}  // namespace sim_bridge::detail
