#include <uikit/io/json_reader.hpp>

#include <uikit/core/message.hpp>
#include <uikit/io/encoding.hpp>
#include <uikit/text/spelling.hpp>

#include <algorithm>

namespace uikit::detail {

void JsonReader::expected(Json value, std::string_view what) {
    if (value) refuse(value, concat("expected ", what, ", found ", value.describe()));
}

Json JsonReader::parse(std::string bytes, std::string_view file, const JsonLimits& limits) {
    const Result<std::string> text = decode_text(std::move(bytes), file);
    const Result<JsonDocument> document =
        text ? JsonDocument::parse(*text, file, limits) : text.error();
    if (document) return documents_.emplace_back(*document).root();
    add(document.error());
    return {};
}

bool JsonReader::version(Json value, std::int64_t newest) {
    const std::int64_t found = value.integer().value_or(0);
    if (!value || (found >= 1 && found <= newest)) return true;
    add(value.place(),
        concat("expected version ", newest, ", the newest that this program reads, found ",
               value.describe()),
        found > newest ? ErrorCode::newer_version : ErrorCode::bad_data);
    return false;
}

Json JsonReader::require(Json object, std::string_view key) {
    const Json member = object.find(key);
    if (!member && object.is_object()) {
        refuse(object, concat("the key ", in_quotes(key), " is missing"));
    }
    return member;
}

bool JsonReader::array(Json value) {
    if (!value.is_array()) expected(value, "an array");
    return value.is_array();
}

bool JsonReader::object(Json value) {
    if (!value.is_object()) expected(value, "an object");
    return value.is_object();
}

bool JsonReader::object(Json value, Names known) {
    if (!object(value)) return false;
    for (const Json member : value) {
        if (std::find(known.begin(), known.end(), member.key()) != known.end()) continue;
        if (full()) {
            add({}, {});
            continue;
        }
        std::string hint = suggestion(member.key(), known);
        if (hint.empty() && !known.empty()) hint = concat("; expected ", list_names(known));
        add(member.key_place(), concat("unknown key ", in_quotes(member.key()), hint));
    }
    return true;
}

std::optional<bool> JsonReader::boolean(Json value) {
    if (value.kind() != JsonKind::boolean) expected(value, "true or false");
    return value.boolean();
}

std::optional<std::string_view> JsonReader::text(Json value) {
    if (value.is_string()) return value.text();
    expected(value, "a string");
    return std::nullopt;
}

std::optional<double> JsonReader::number(Json value) {
    const std::optional<double> result = value.number();
    if (!result) expected(value, "a number");
    return result;
}

std::optional<std::int64_t> JsonReader::integer(Json value, std::int64_t min, std::int64_t max) {
    const std::optional<std::int64_t> result = value.integer();
    if (result && *result >= min && *result <= max) return result;
    std::string what = "a whole number";
    if (min != INT64_MIN && max != INT64_MAX) {
        what += concat(" from ", min, " to ", max);
    } else if (min != INT64_MIN) {
        what += concat(" of at least ", min);
    } else if (max != INT64_MAX) {
        what += concat(" of at most ", max);
    }
    if (!result && value.is_number() && max == INT64_MAX) what += " that fits in 64 bits";
    expected(value, what);
    return std::nullopt;
}

std::optional<std::size_t> JsonReader::choice(Json value, Names names) {
    if (!value) return std::nullopt;
    const auto found = std::find(names.begin(), names.end(), value.text());
    if (value.is_string() && found != names.end()) {
        return static_cast<std::size_t>(found - names.begin());
    }
    refuse(value, full() ? ""
                         : concat("expected ", list_names(names), ", found ", value.describe(),
                                  suggestion(value.text(), names)));
    return std::nullopt;
}

}  // namespace uikit::detail
