#include <uikit/save/detail/envelope.hpp>

#include <uikit/core/fnv.hpp>
#include <uikit/core/message.hpp>
#include <uikit/io/encoding.hpp>
#include <uikit/io/json.hpp>
#include <uikit/save/detail/section_load.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>

namespace uikit::detail {
namespace {

constexpr int max_data_depth = 64;

constexpr std::string_view byte_escape = "\xEF\xB7\x90";  // U+FDD0

std::string escape_bytes(std::string_view text) {
    std::string escaped;
    while (!text.empty()) {
        const CodePoint first = first_code_point(text);
        const bool plain = first.valid && !text.starts_with(byte_escape);
        const std::size_t size = plain ? first.size : 1;
        if (plain) {
            escaped += text.substr(0, size);
        } else {
            escaped += concat(byte_escape, hex(static_cast<unsigned char>(text[0]), 2));
        }
        text.remove_prefix(size);
    }
    return escaped;
}

std::string unescape_bytes(std::string_view text) {
    std::string bytes;
    for (std::size_t at = 0; (at = text.find(byte_escape)) != text.npos;) {
        const std::string_view digits = text.substr(at + byte_escape.size(), 2);
        unsigned char byte = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16);
        if (byte >= 0x80) {
            bytes += concat(text.substr(0, at), static_cast<char>(byte));
            text.remove_prefix(at + byte_escape.size() + digits.size());
        } else {
            bytes += text.substr(0, at + byte_escape.size());
            text.remove_prefix(at + byte_escape.size());
        }
    }
    return bytes += text;
}

/// Passes each key and string that is not plain UTF-8 through `respell`.
void respell_text(nlohmann::json& value, std::string (*respell)(std::string_view),
                  int depth_left = max_data_depth + 2) {
    const auto is_plain = [](std::string_view text) {
        return is_valid_utf8(text) && text.find(byte_escape) == text.npos;
    };
    if (auto* text = value.get_ptr<std::string*>(); text && !is_plain(*text))
        *text = respell(*text);
    if (!value.is_structured() || depth_left == 0) return;
    for (nlohmann::json& child : value) respell_text(child, respell, depth_left - 1);

    auto* members = value.get_ptr<nlohmann::json::object_t*>();
    if (!members || std::ranges::all_of(*members, [&](auto& one) { return is_plain(one.first); })) {
        return;
    }
    nlohmann::json renamed;
    for (auto& [key, member] : *members) renamed[respell(key)] = std::move(member);
    value = std::move(renamed);
}

/// Hashes values, and stops at the first that would not come back from a file as it is.
class SaveChecksum {
public:
    Result<std::string> of(std::int64_t version, const nlohmann::json& sections,
                           std::string_view file) {
        hash_.add(static_cast<std::uint64_t>(version));
        for (const auto& [name, section] : sections.get_ref<const nlohmann::json::object_t&>()) {
            const nlohmann::json& data = *section.find("data");
            hash_.add(static_cast<std::uint64_t>(version_at(section, "version")));
            add_text(name);
            if (!add(data, 0)) {
                return Error(
                    {.file = std::string(file), .within = place_in_section(name, data, culprit_)},
                    cause_);
            }
        }
        return hex(hash_.value, 16);
    }

private:
    bool add(const nlohmann::json& value, int depth) {
        if (value.is_structured()) return add_children(value, depth + 1);
        if (value.is_number_float()) return add_real(value);
        if (value.is_string()) {
            add_text(value.get_ref<const std::string&>());
        } else if (value.is_number()) {
            const bool negative = !value.is_number_unsigned() && value.get<std::int64_t>() < 0;
            hash_.add_byte(negative ? '-' : '+').add(value.get<std::uint64_t>());
        } else if (value.is_boolean()) {
            hash_.add_byte(value.get<bool>() ? 't' : 'f');
        } else if (value.is_null()) {
            hash_.add_byte('n');
        } else if (value.is_binary() && value.get_binary().subtype() == refusal_subtype) {
            return stop(value, {value.get_binary().begin(), value.get_binary().end()});
        } else {
            return stop(value, "JSON cannot hold binary data");
        }
        return true;
    }

    bool add_children(const nlohmann::json& parent, int depth) {
        if (depth > max_data_depth) {
            return stop(parent, concat("values nest more than ", max_data_depth, " deep"));
        }
        hash_.add_byte(parent.is_object() ? '{' : '[').add(parent.size());
        for (auto child = parent.begin(); child != parent.end(); ++child) {
            if (parent.is_object()) add_text(child.key());
            if (!add(*child, depth)) return false;
        }
        return true;
    }

    void add_text(std::string_view text) { hash_.add_byte('"').add(text.size()).add(text); }

    bool add_real(const nlohmann::json& value) {
        const auto number = value.get<double>();
        if (!std::isfinite(number)) return stop(value, "JSON cannot hold NaN or infinity");
        // Many tools respell 2.0 as 2.
        if (std::abs(number) < 0x1p53 && number == std::trunc(number)) {
            return add(static_cast<std::int64_t>(number), 0);
        }
        hash_.add_byte('.').add(std::bit_cast<std::uint64_t>(number));
        return true;
    }

    bool stop(const nlohmann::json& value, std::string cause) {
        culprit_ = &value;
        cause_ = std::move(cause);
        return false;
    }

    Fnv hash_;
    const nlohmann::json* culprit_ = nullptr;
    std::string cause_;
};

}  // namespace

Result<std::string> seal_save(int version, nlohmann::json sections, std::string_view file) {
    respell_text(sections, escape_bytes);
    const auto checksum = SaveChecksum().of(version, sections, file);
    if (!checksum) return checksum.error();

    std::string text = concat(R"({"format":)", save_format, R"(,"checksum":")", *checksum,
                              R"(","version":)", version, R"(,"sections":{)");
    const char* separator = "\n";
    for (const auto& [name, section] : sections.get_ref<const nlohmann::json::object_t&>()) {
        text += concat(separator, json_string(name), R"(:{"version":)",
                       version_at(section, "version"), R"(,"data":)");
        text += section.find("data")->dump();
        text += '}';
        separator = ",\n";
    }
    text += "\n}}\n";
    return text;
}

Result<> check_value_count(std::string_view text, std::string_view file, std::uint64_t max_bytes) {
    const std::uint64_t limit = std::max<std::uint64_t>(max_bytes / 16, 1U << 20U);
    if (text.size() <= limit) return {};
    std::uint64_t values = 0;
    bool in_string = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '"') in_string = !in_string;
        if (c == '\\') ++at;
        if (!in_string && (c == ',' || c == '[' || c == '{')) ++values;
    }
    if (values <= limit) return {};
    return Error(ErrorCode::too_large, {.file = std::string(file)},
                 concat("the save has more than the limit of ", limit,
                        " values, which rises with SaveOptions::max_bytes"));
}

Result<nlohmann::json> parse_save(std::string_view bytes, std::string_view file,
                                  std::uint64_t max_bytes) {
    const auto text = decode_text(std::string(bytes), file);
    if (!text) return text.error();
    if (auto few = check_value_count(*text, file, max_bytes); !few) return few.error();
    auto document = nlohmann::json::parse(*text, nullptr, false);
    if (!document.is_discarded()) return document;
    // Migrations need a tree that they can edit. Only the other parser knows lines and columns.
    const auto located = JsonDocument::parse(*text, file);
    return located ? Error({.file = std::string(file)}, "this is not plain JSON") : located.error();
}

Result<> unseal_save(nlohmann::json& document, std::string_view file) {
    const Place place{.file = std::string(file)};
    const std::int64_t version = version_at(document, "version");
    const auto stated = document.find("checksum");
    const auto sections = document.find("sections");
    if (version_at(document, "format") != save_format || version == 0 || stated == document.end() ||
        !stated->is_string() || sections == document.end() || !well_formed_sections(*sections)) {
        return Error(place,
                     "this is not a save: it needs a format, a checksum, a version and sections");
    }
    const auto actual = SaveChecksum().of(version, *sections, file);
    if (!actual) return actual.error();
    if (*actual != stated->get_ref<const std::string&>()) {
        return Error(place, "the checksum does not match: the save changed after it was written");
    }
    respell_text(*sections, unescape_bytes);
    return {};
}

bool well_formed_sections(const nlohmann::json& sections) {
    return sections.is_object() &&
           std::all_of(sections.begin(), sections.end(), [](const nlohmann::json& section) {
               return version_at(section, "version") > 0 && section.contains("data") &&
                      section.size() == 2;
           });
}

std::int64_t version_at(const nlohmann::json& object, const char* key) {
    const auto value = object.find(key);
    if (value == object.end() || !value->is_number_integer()) return 0;
    return std::max<std::int64_t>(value->get<std::int64_t>(), 0);
}

}  // namespace uikit::detail
