#include <sim_bridge/content/detail/loader.hpp>

#include <sim_bridge/battle/rule_parsing.hpp>
#include <sim_bridge/content/detail/changes.hpp>
#include <sim_bridge/sim/math/decimal.hpp>
#include <sim_bridge/state/errors.hpp>
#include <sim_bridge/state/fixed_text.hpp>
#include <uikit/text/spelling.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace sim_bridge::battle::detail {
namespace {

/// Spaces and punctuation, but for the `-`, `.`, `:` and `_` that names are built with.
bool is_separator(char32_t letter) {
    constexpr std::array<std::pair<char32_t, char32_t>, 13> ranges{{
        {0, ','},
        {'/', '/'},
        {';', '@'},
        {'[', '^'},
        {'`', '`'},
        {'{', 0xBF},
        {0xD7, 0xD7},      // the multiplication sign
        {0x2000, 0x206F},  // typographic spaces and punctuation
        {0x3000, 0x3003},  // the ideographic space, comma and full stop
        {0xFEFF, 0xFF0F},  // from here on, the full-width forms
        {0xFF1A, 0xFF20},
        {0xFF3B, 0xFF3E},
        {0xFF5B, 0xFF65},
    }};
    return std::any_of(ranges.begin(), ranges.end(), [&](const auto& range) {
        return letter >= range.first && letter <= range.second;
    });
}

/// `text` is trimmed. A word ends at any space that `trim` knows.
std::string_view take_word(std::string_view& text) {
    std::string_view rest = text;
    while (!rest.empty() && uikit::detail::trim(rest).size() == rest.size()) rest.remove_prefix(1);
    const std::string_view word = text.substr(0, text.size() - rest.size());
    text = uikit::detail::trim(text.substr(word.size()));
    return word;
}

bool read_amounts(std::string_view text, DropRule& drop) {
    std::string_view word = take_word(text);
    if (!word.empty() && !word.ends_with('%')) {
        const std::size_t dash = word.find('-');
        using sim_bridge::detail::parse_digits;
        drop.least = parse_digits<std::int64_t>(word.substr(0, dash)).value_or(-1);
        drop.most =
            parse_digits<std::int64_t>(word.substr(dash + 1)).value_or(-1);  // npos + 1 is 0
        word = take_word(text);
    }
    if (!word.empty()) {
        const uikit::Result<Percent> chance = parse_percent(word);
        if (!chance || !word.ends_with('%')) return false;
        drop.chance = *chance;
    }
    return text.empty() && drop.least >= 0 && drop.least <= drop.most && drop.chance >= Percent{} &&
           drop.chance <= Percent::whole(100);
}

}  // namespace

uikit::Result<std::string> Loader::bytes_of(const std::string& path) {
    constexpr std::size_t max_bytes = 32U << 20U;
    const uikit::Error too_much(
        ErrorCode::too_large, {.file = folder + path},
        "the scenario's files together are larger than the limit of 32 MiB");
    if (bytes_read > max_bytes) return too_much;
    uikit::Result<std::string> bytes = files(path);
    if (!bytes) return bytes;
    bytes_read += bytes->size();
    if (bytes_read > max_bytes) return too_much;
    rules.sources.files[path] = *bytes;
    return bytes;
}

Loader::Json Loader::open(const std::string& path, Json reference,
                          std::span<const std::string_view> sections) {
    uikit::Result<std::string> bytes = bytes_of(path);
    if (!bytes) {
        read.add(reference ? uikit::Error(bytes.error().code(), reference.place(),
                                          bytes.error().message())
                           : bytes.error());
        return {};
    }
    const Json root = read.parse(*std::move(bytes), folder + path);
    if (!read.object(root)) return {};
    const Json version = read.require(root, "version");
    return version && read.version(version, 1) ? with_changes(*this, root, sections) : Json{};
}

Name Loader::name(std::string_view id,
                  uikit::CallbackRef<std::string(const std::string&)> text_of) const {
    Name result{std::string(id), text_of("name")};
    if (result.english.empty()) result.english = id;
    for (const std::string& language : languages) {
        std::string text = text_of("name_" + language);
        if (!text.empty()) result.translations.push_back({language, std::move(text)});
    }
    return result;
}

Name Loader::name(std::string_view id, LeafArgs& args) const {
    return name(id, [&](const std::string& key) { return args.text(key, ""); });
}

RuleIndex find_tree(Loader& loader, std::string_view name, const uikit::Place& place) {
    const auto& trees = loader.rules.trees;
    std::vector<std::string_view> names;
    names.reserve(trees.size());
    for (std::size_t i = 0; i < std::min<std::size_t>(trees.size(), no_rule); ++i)
        names.push_back(trees[i].name());
    return loader.read.take(place, find_id(names, name, "tree")).value_or(no_rule);
}

uikit::Result<RuleIndex> intern_word(std::vector<std::string>& names, std::string_view word,
                                     std::string_view what, std::size_t most) {
    for (std::string_view rest = word; !rest.empty();) {
        const uikit::detail::CodePoint letter = uikit::detail::first_code_point(rest);
        if (is_separator(letter.value)) {
            return bad_data(in_quotes(word), " is not one name, as it has ",
                            in_quotes(rest.substr(0, letter.size)), " in it; put \";\" between ",
                            what);
        }
        rest.remove_prefix(letter.size);
    }
    for (const std::string& known : names) {
        if (word != known && uikit::detail::equal_ignoring_case(word, known)) {
            return bad_data(in_quotes(word), " differs only in case from ", in_quotes(known),
                            ", which is used elsewhere");
        }
    }
    return intern(names, word, what, most);
}

uikit::Result<std::vector<DropRule>> parse_drops(Rules& rules, std::string_view text) {
    std::vector<DropRule> drops;
    for (const std::string_view entry : split_list(text)) {
        std::string_view rest = entry;
        if (drops.size() == 1000)
            return make_error(ErrorCode::too_large, "a list holds at most 1000 drops");
        const uikit::Result<RuleIndex> item =
            intern_word(rules.items, take_word(rest), "items", 1000);
        if (!item) return item.error();
        DropRule drop{*item};
        if (!read_amounts(rest, drop)) {
            return bad_data("expected a drop such as \"gold 5-12\" or \"herb 2 30%\", found " +
                            in_quotes(entry));
        }
        drops.push_back(drop);
    }
    return drops;
}

}  // namespace sim_bridge::battle::detail
