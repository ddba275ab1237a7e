#include <tests/translation/made_up_language.hpp>

#include <tests/support/checks.hpp>
#include <tests/support/files.hpp>
#include <uikit/tables/load.hpp>

#include <imgui_internal.h>

#include <vector>

namespace test {
namespace {

bool is_ascii_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// The runs of ASCII letters, without those of a hash.
std::set<std::string> words_in(std::string_view text) {
    std::set<std::string> words;
    std::string word;
    for (const char c : std::string(text) + ' ') {
        if (is_ascii_letter(c) || (c >= '0' && c <= '9')) {
            word += c;
            continue;
        }
        const bool is_hash = word.size() == 16;
        if (word.find_first_not_of(is_hash ? "0123456789abcdef" : "0123456789") != word.npos) {
            words.insert(word);
        }
        word.clear();
    }
    return words;
}

}  // namespace

TextSet texts_listed_in(std::string_view file) {
    constexpr auto text = uikit::tables::Type::text;
    const uikit::tables::Table table = ok(
        uikit::tables::load_table(source_file(file), {.columns = {{"text", text}, {"id", text}}}));
    TextSet texts;
    for (const uikit::tables::Row& row : table) texts.emplace(row["text"].text(), row["id"].text());
    return texts;
}

std::string made_up(std::string_view text) {
    std::string result;
    for (const char c : text) {
        if (is_ascii_letter(c)) {
            result += {'\xC3', static_cast<char>(c + 0x3F)};  // from U+00C0, which the font has
        } else {
            result += c;
        }
    }
    return result;
}

TranslatedUi::TranslatedUi(std::string_view data,
                           uikit::Callback<void(const uikit::Translator&)> draw, ImVec2 size)
    : data_(words_in(data)),
      draw_(std::move(draw)),
      ui_([this] { draw_(spoken_); }, {.size = size}) {}

const char* TranslatedUi::look_up(const char* source, std::string_view id) {
    static const TextSet listed = texts_listed_in("docs/texts.csv");
    if (id.empty() && std::string_view(source) != "{0}" && !listed.contains({source, ""})) {
        FAIL_CHECK("docs/texts.csv lacks: ", std::string(source));
    }
    return answers_.insert(made_up(source)).first->c_str();
}

void TranslatedUi::check_words() {
    const std::string screen = ui_.screen();
    for (const std::string& word : words_in(screen)) {
        CHECK_MESSAGE(data_.contains(word), word, " is not translated in:\n", screen);
    }
}

void TranslatedUi::check(std::string_view english) {
    ui_.move_mouse({-1, -1});
    ui_.frame(2);
    check_words();
    std::string seen = ui_.screen();
    const int windows = ImGui::GetDrawData()->CmdListsCount;
    std::vector<std::pair<ImVec2, ImGuiID>> widgets;
    for (const ShownText& shown : std::vector(ui_.texts())) {
        if (shown.text.find('\xC3') == std::string::npos) continue;
        ui_.move_mouse(shown.middle);
        widgets.emplace_back(shown.middle, ImGui::GetHoveredID());
        if (ImGui::GetDrawData()->CmdListsCount == windows) continue;  // no tooltip
        check_words();
        seen += ui_.screen();
    }
    CHECK(seen == Containing{made_up(english)});

    spoken_ = {};
    for (const auto& [place, id] : widgets) {
        if (id == 0) continue;
        ui_.move_mouse(place);
        CHECK_MESSAGE(ImGui::GetHoveredID() == id, "at ", place.x, ", ", place.y, ":\n",
                      ui_.screen());
    }
    spoken_ = made_up_;
    ui_.frame();
}

}  // namespace test
