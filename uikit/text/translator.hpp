#pragma once

#include <uikit/core/callback.hpp>
#include <uikit/text/inline_string.hpp>

#include <concepts>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>

// Threads: a `Translator` never changes, so any thread may use it if its lookup allows that.

namespace uikit {

/// A translated text with its values filled in. It owns its characters, and allocates only beyond
/// 511 bytes.
class Translation {
public:
    [[nodiscard]] std::string_view view() const noexcept { return text_.view(); }
    [[nodiscard]] const char* c_str() const noexcept { return text_.c_str(); }
    // NOLINTNEXTLINE(google-explicit-constructor): stands wherever text does, as a string would
    operator std::string_view() const noexcept { return view(); }

    /// The pointer that the translator was given. Widgets take their id from this text, which is
    /// the same in every language.
    [[nodiscard]] const char* source() const noexcept { return source_; }

private:
    friend class Translator;
    explicit Translation(const char* source) noexcept : source_(source) {}

    const char* source_;
    detail::InlineString text_;
};

/// One language: the hook through which the kit's panels, messages and content names pass. Copies
/// share one lookup, and copying allocates nothing. A default `Translator` gives the source text.
///
///     uikit::Translator tr([](const char* source) { return gettext(source); }, "fr");
///     imgui::text(tr("{0} of {1}", found, total));
class Translator {
public:
    Translator() = default;

    /// `lookup(source, id)` or `lookup(source)` returns the UTF-8 translation as a `const char*`,
    /// which stays valid while that language is shown. Null or "" keeps the source text. `id` is
    /// what files call an item, a unit or a skill, and is empty for a text that is not content.
    ///
    /// `language`, such as "fr", chooses the content's own columns: `name_fr`, `description_fr`.
    template <class Lookup>
        requires(std::is_invocable_r_v<const char*, Lookup&, const char*, std::string_view> ||
                 std::is_invocable_r_v<const char*, Lookup&, const char*>)
    // NOLINTNEXTLINE(google-explicit-constructor): a function stands for its translator
    Translator(Lookup lookup, std::string language = {})
        : shared_(std::make_shared<const Shared>(
              Shared{with_id(std::move(lookup)), std::move(language)})) {}

    [[nodiscard]] std::string_view language() const noexcept {
        return shared_ ? shared_->language : std::string_view();
    }

    /// The translation of `source`, or else `source` itself, with nothing filled in or copied.
    [[nodiscard]] const char* translate(const char* source, std::string_view id = {}) const;

    /// Translates `source`, then puts the values, each a text or an integer, in place of `{0}` to
    /// `{9}`. All else stays as it is written: `%`, other braces, and braces inside a value.
    template <class... Values>
    [[nodiscard]] Translation operator()(const char* source, const Values&... values) const {
        return fill(source, {std::string_view(as_text(values))...});
    }

    /// Whether one is a copy of the other.
    friend bool operator==(const Translator&, const Translator&) = default;

private:
    using Function = Callback<const char*(const char* source, std::string_view id)>;
    struct Shared {
        Function lookup;
        std::string language;
    };

    template <class Lookup>
    static Function with_id(Lookup lookup) {
        if constexpr (std::is_pointer_v<Lookup> || requires { lookup.operator bool(); }) {
            if (!lookup) return {};  // a null pointer, or an empty std::function
        }
        if constexpr (std::is_invocable_v<Lookup&, const char*, std::string_view>) {
            return lookup;
        } else {
            return [plain = std::move(lookup)](const char* source, std::string_view) mutable {
                return plain(source);
            };
        }
    }

    static std::string_view as_text(std::string_view text) noexcept { return text; }
    static std::string as_text(std::integral auto number) { return std::to_string(number); }
    [[nodiscard]] Translation fill(const char* source,
                                   std::initializer_list<std::string_view> values) const;

    std::shared_ptr<const Shared> shared_;
};

/// Marks a text that is translated later, so that a scan of the sources finds it.
constexpr const char* translatable(const char* source) noexcept {
    return source;
}

}  // namespace uikit
