#include <sim_bridge/battle/battle.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/files.hpp>
#include <tests/translation/made_up_language.hpp>
#include <uikit/tables/translations.hpp>

#include <filesystem>
#include <initializer_list>
#include <sstream>

namespace {

/// Adds the string literal that follows each call of `function` in `code`, which has no comments.
void add_marked_texts(const std::string& code, const std::string& function, test::TextSet& texts) {
    for (std::size_t at = 1; (at = code.find(function + '(', at)) != std::string::npos;) {
        const char before = code[at - 1];
        at += function.size() + 1;
        if (before == '_' || (before >= 'a' && before <= 'z')) continue;
        std::string text;
        for (; code[at = code.find_first_not_of(' ', at)] == '"'; ++at) {
            while (code[++at] != '"') text += code[code[at] == '\\' ? ++at : at];
        }
        if (!text.empty() && text != "{0}") texts.emplace(text, "");
    }
}

test::TextSet texts_marked_in(std::initializer_list<const char*> folders) {
    test::TextSet texts;
    for (const char* folder : folders) {
        for (const auto& entry :
             std::filesystem::recursive_directory_iterator(test::source_file(folder))) {
            if (!entry.path().extension().string().ends_with("pp")) continue;
            std::string code;
            std::istringstream lines(test::read(entry.path().string()));
            for (std::string line; std::getline(lines >> std::ws, line);) {
                if (!line.starts_with("//")) code += line + ' ';
            }
            for (const char* function : {"tr", "tr_", "translatable", "phrase"}) {
                add_marked_texts(code, function, texts);
            }
        }
    }
    return texts;
}

/// The kit's texts: those that its sources mark, and the battle's own words.
test::TextSet texts_of_the_kit() {
    using sim_bridge::battle::Activity;
    using sim_bridge::battle::Refusal;
    test::TextSet texts = texts_marked_in({"uikit", "sim_bridge"});
    for (int i = 0; i <= static_cast<int>(Refusal::unknown_signal); ++i) {
        texts.emplace(to_string(static_cast<Refusal>(i)), "");
    }
    for (int i = 0; i <= static_cast<int>(Activity::dead); ++i) {
        const std::string id(to_string(static_cast<Activity>(i)));
        texts.emplace(id, "");
        texts.emplace(static_cast<char>(id[0] - 'a' + 'A') + id.substr(1), id);  // as an origin
    }
    // The kinds of entity in the ownership tree, and a formula's last step.
    for (const char* word : {"unit", "weapon", "projectile", "buff", "cast", "area", "cooldown",
                             "cue", "scope", "source", "state", "value", "result"}) {
        texts.emplace(word, word);
    }
    return texts;
}

std::multiset<char> placeholders_in(std::string_view text) {
    std::multiset<char> found;
    for (std::size_t at = 0; (at = text.find('{', at)) != std::string_view::npos;) {
        found.insert(text.at(++at));
    }
    return found;
}

}  // namespace

TEST_CASE("the list for translators has every text of the kit, and no other") {
    const test::TextSet listed = test::texts_listed_in("docs/texts.csv");
    const test::TextSet used = texts_of_the_kit();
    for (const auto& text : used)
        CHECK_MESSAGE(listed.contains(text), "add to docs/texts.csv: ", text.first);
    for (const auto& text : listed)
        CHECK_MESSAGE(used.contains(text), "no source has: ", text.first);
}

TEST_CASE("the client has the Chinese of each text of the kit and of its own, with every value") {
    const uikit::Translator chinese =
        test::ok(uikit::load_translator(test::source_file("demo_app/data/texts.csv"), "zh"));
    test::TextSet texts = texts_marked_in({"demo_app"});
    texts.merge(test::texts_listed_in("docs/texts.csv"));
    for (const auto& text : texts) {
        INFO("demo_app/data/texts.csv: ", text.first);
        const char* translation = chinese.translate(text.first.c_str(), text.second);
        CHECK((translation != text.first.c_str()));
        CHECK((placeholders_in(translation) == placeholders_in(text.first)));
    }
}
