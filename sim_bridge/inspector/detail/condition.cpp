#include <sim_bridge/inspector/detail/condition.hpp>

#include <sim_bridge/state/detail/value_access.hpp>
#include <uikit/core/detail/decimal.hpp>
#include <uikit/core/detail/spelling.hpp>
#include <uikit/core/detail/text.hpp>

#include <algorithm>
#include <array>
#include <vector>

namespace sim_bridge::detail {
namespace {

/// The first of `wanted` that is outside every key.
std::size_t find_outside_keys(std::string_view text, std::string_view wanted) {
    int depth = 0;
    bool quoted = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (depth == 0 && wanted.find(text[i]) != std::string_view::npos) return i;
        if (quoted && text[i] == '\\') {
            ++i;
        } else if (text[i] == '"') {
            quoted = !quoted;
        } else if (!quoted) {
            depth += text[i] == '[' ? 1 : text[i] == ']' ? -1 : 0;
        }
    }
    return text.size();
}

}  // namespace

uikit::Result<Condition> Condition::parse(std::string_view text) {
    using uikit::detail::trim;
    text = trim(text);
    const std::size_t end = find_outside_keys(text, " =!<>");
    const std::string_view rest = trim(text.substr(end));
    Condition condition;
    condition.path_ = text.substr(0, end);
    if (rest == "changes") return condition;

    constexpr std::array<std::pair<std::string_view, Test>, 7> signs{{{"==", Test::equal},
                                                                      {"=", Test::equal},
                                                                      {"!=", Test::unequal},
                                                                      {"<=", Test::at_most},
                                                                      {">=", Test::at_least},
                                                                      {"<", Test::below},
                                                                      {">", Test::above}}};
    for (const auto& [sign, test] : signs) {
        if (!rest.starts_with(sign)) continue;
        condition.test_ = test;
        condition.text_ = trim(rest.substr(sign.size()));
        if (condition.text_.empty()) break;
        if (const auto decimal = uikit::detail::Decimal::parse(condition.text_)) {
            condition.number_ = decimal->to_double();
        }
        if (condition.number_ || test == Test::equal || test == Test::unequal) return condition;
        return uikit::Error(uikit::detail::concat(sign, " needs a number, not ",
                                                  uikit::detail::in_quotes(condition.text_)));
    }
    return uikit::Error("expected PATH changes, or PATH, one of == != < <= > >=, and a value");
}

uikit::Result<> Condition::check_path(const Value& root) const {
    const Schema& schema = ValueAccess::schema(root);
    const Type* type = &ValueAccess::type(root);
    for (std::string_view rest = path_; !rest.empty();) {
        while (type->kind == Kind::optional) type = &schema.of(type->members[0]);
        if (rest.starts_with('[') && (type->kind == Kind::list || type->kind == Kind::map)) {
            rest.remove_prefix(std::min(find_outside_keys(rest.substr(1), "]") + 2, rest.size()));
            type = &schema.of(type->members.back());
            continue;
        }
        if (rest.starts_with('.')) rest.remove_prefix(1);
        const std::string_view name = rest.substr(0, rest.find_first_of(".[", 1));
        rest.remove_prefix(name.size());
        std::vector<std::string_view> names;
        if (type->kind == Kind::record || type->kind == Kind::variant) {
            for (const Member& member : type->members) names.emplace_back(member.name);
        }
        const auto found = std::find(names.begin(), names.end(), name);
        if (found == names.end()) {
            return uikit::Error("there is no field " + uikit::detail::in_quotes(name) +
                                uikit::detail::suggestion(name, names));
        }
        type = &schema.of(type->members[static_cast<std::size_t>(found - names.begin())]);
    }
    return {};
}

bool Condition::passes(const Value& value) const {
    if (test_ == Test::changes) return true;
    const std::optional<double> number = value.number();
    if (test_ == Test::equal || test_ == Test::unequal) {
        // By text first: 0.1 is what a fixed-point field shows, though not quite what it holds.
        const std::string shown = value.text(text_.size());
        const bool equal =
            shown == text_ || shown == '"' + text_ + '"' || (number && number == number_);
        return equal == (test_ == Test::equal);
    }
    if (!number) return false;
    switch (test_) {
        case Test::at_most: return *number <= *number_;
        case Test::at_least: return *number >= *number_;
        case Test::below: return *number < *number_;
        default: return *number > *number_;
    }
}

void Condition::each_match(const Value& value, std::string_view rest, std::string& path,
                           Visit visit) const {
    const std::size_t star = rest.find("[*]");
    const std::size_t size = path.size();
    const Value found = value.find(rest.substr(0, star));
    path += rest.substr(0, star);
    if (star == std::string_view::npos) {
        if (found && passes(found)) visit(path, found);
    } else {
        const std::size_t parent = path.size();
        found.each([&](const Part& row) {
            row.append_to(path);
            each_match(row.value, rest.substr(star + 3), path, visit);
            path.resize(parent);
        });
    }
    path.resize(size);
}

bool Condition::holds(const Value& root) const {
    bool found = false;
    std::string path;
    each_match(root, path_, path, [&](const std::string&, const Value&) { found = true; });
    return found;
}

std::optional<std::string> Condition::starts_to_hold(const Value& before, const Value& now) const {
    using Match = std::pair<std::string, std::string_view>;
    const auto matches = [&](const Value& root) {
        std::vector<Match> found;
        std::string path;
        each_match(root, path_, path, [&](const std::string& at, const Value& value) {
            found.emplace_back(at, test_ == Test::changes ? value.bytes() : "");
        });
        std::sort(found.begin(), found.end());
        return found;
    };
    const auto first_missing = [](const std::vector<Match>& from, const std::vector<Match>& in) {
        for (const Match& match : from) {
            if (!std::binary_search(in.begin(), in.end(), match)) return std::optional(match.first);
        }
        return std::optional<std::string>();
    };
    const std::vector<Match> earlier = matches(before);
    const std::vector<Match> later = matches(now);
    auto started = first_missing(later, earlier);
    return started || test_ != Test::changes ? started : first_missing(earlier, later);
}

}  // namespace sim_bridge::detail
