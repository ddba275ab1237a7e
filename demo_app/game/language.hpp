#pragma once

#include <uikit/text/translator.hpp>

#include <array>
#include <cstddef>

namespace demo {

enum class Language { english, chinese };

/// The languages' columns in `data/texts.csv`, in the order of `Language`.
inline constexpr std::array language_codes{"en", "zh"};
using Translators = std::array<uikit::Translator, language_codes.size()>;

/// The language that the client speaks. The settings model sets it.
inline Language language = Language::english;
/// Those of the tables that were last loaded.
inline Translators translators;

/// For the kit's panels, refusals and content names.
inline const uikit::Translator& translator() {
    return translators[static_cast<std::size_t>(language)];
}

/// A text in the player's language. Valid until the tables are reloaded.
inline const char* tr(const char* source) {
    return translator().translate(source);
}

/// A text in the player's language, with values in place of `{0}`, `{1}` and so on.
template <class... Values>
uikit::Translation tr(const char* source, const Values&... values) {
    return translator()(source, values...);
}

}  // namespace demo
