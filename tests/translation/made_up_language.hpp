#pragma once

#include <tests/imgui/support/ui.hpp>
#include <uikit/text/translator.hpp>

#include <set>
#include <string>
#include <string_view>
#include <utility>

namespace test {

/// Texts with their ids.
using TextSet = std::set<std::pair<std::string, std::string>>;

/// The rows of a table of texts in this repository.
TextSet texts_listed_in(std::string_view file);

/// `text` in a language that has no ASCII letter, and whose words are as wide as the English.
std::string made_up(std::string_view text);

/// Draws a panel in the made-up language, so that any ASCII word on the screen missed the hook.
class TranslatedUi {
public:
    /// `data` holds the words that are the game's data, such as the names of fields.
    TranslatedUi(std::string_view data, uikit::Callback<void(const uikit::Translator&)> draw,
                 ImVec2 size = {1100, 600});

    /// Checks the screen and its tooltips: every word is translated or is data, `english` is shown
    /// in translation, and each widget has the same id in English.
    void check(std::string_view english);
    void click(std::string_view english) { ui().click(made_up(english)); }
    Ui& ui() { return ui_; }

private:
    const char* look_up(const char* source, std::string_view id);
    void check_words();

    std::set<std::string> data_;
    std::set<std::string> answers_;
    const uikit::Translator made_up_{
        [this](const char* source, std::string_view id) { return look_up(source, id); }};
    uikit::Translator spoken_ = made_up_;
    uikit::Callback<void(const uikit::Translator&)> draw_;
    Ui ui_;
};

}  // namespace test
