#include <sim_bridge/timeline/detail/value_limits.hpp>

#include <sim_bridge/state/errors.hpp>

#include <algorithm>
#include <span>
#include <utility>

namespace sim_bridge::detail {
namespace {

constexpr double max_written_bytes = 1U << 30U;

bool has_repeat(std::span<std::string_view> texts) {
    std::sort(texts.begin(), texts.end());
    return std::adjacent_find(texts.begin(), texts.end()) != texts.end();
}

double quoted_size(std::string_view text) {
    const auto escaped = std::count_if(text.begin(), text.end(), [](char c) {
        return static_cast<unsigned char>(c - ' ') > '~' - ' ' || c == '"' || c == '\\';
    });
    return 2 + static_cast<double>(text.size()) + 5 * static_cast<double>(escaped);
}

}  // namespace

uikit::Result<> check_distinct_members(const Schema& schema) {
    for (const Type& type : schema.types) {
        if (type.kind == Kind::map) continue;
        std::vector<std::string_view> names = names_of(type.members);
        if (has_repeat(names)) {
            return bad_data("the type " + in_quotes(type.name) + " has two members of one name");
        }
    }
    return {};
}

uikit::Result<> ValueLimits::check(std::string_view bytes) {
    if (auto sound = check_bytes(*schema_, bytes); !sound) return sound;
    repeats_key_ = false;
    const char* at = bytes.data();
    if (measure(schema_->root, at).bytes > max_written_bytes) {
        return make_error(ErrorCode::too_large,
                          "written out as text, a value would be over the limit of 1 GiB");
    }
    if (repeats_key_) return bad_data("a map has one key twice");
    return {};
}

ValueLimits::Written ValueLimits::measure(TypeIndex index, const char*& at) {
    const Type& type = schema_->types[index];
    if (type.size == 0) return measure_anew(type, at);
    const char* const end = at + type.size;
    std::optional<Written>& known = fixed_[index];
    const Written written = known ? *known : known.emplace(measure_anew(type, at));
    at = end;
    return written;
}

ValueLimits::Written ValueLimits::measure_anew(const Type& type, const char*& at) {
    Written all{.bytes = 4, .lines = 1};
    switch (type.kind) {
        case Kind::text: {
            const std::string_view text(at + sizeof(Count), load<Count>(at));
            at = text.data() + text.size();
            return {.bytes = quoted_size(text)};
        }
        case Kind::enumeration:
            for (const Member& member : type.members) {
                all.bytes = std::max(all.bytes, quoted_size(member.name));
            }
            return {.bytes = all.bytes};
        case Kind::optional: return *at++ == 0 ? all : measure(type.members[0].type, at);
        case Kind::variant: return measure_part(type.members[load<std::uint8_t>(at++)], at);
        case Kind::list:
        case Kind::map: return measure_rows(type, at);
        case Kind::record:
            for (const Member& member : type.members) {
                const Written part = measure_part(member, at);
                all = {all.bytes + part.bytes, all.lines + part.lines};
            }
            return all;
        default: return {.bytes = 4.0 * type.size + (type.scale == 1 ? 1 : 12)};
    }
}

ValueLimits::Written ValueLimits::measure_part(const Member& member, const char*& at) {
    const Written value = measure(member.type, at);
    const double lines = value.lines + 2;
    const double name = member.name.empty() ? 0 : quoted_size(member.name);
    return {value.bytes + name + 4 + 2 * lines, lines};
}

ValueLimits::Written ValueLimits::measure_rows(const Type& type, const char*& at) {
    const Count count =
        type.count != 0 ? type.count : load<Count>(std::exchange(at, at + sizeof(Count)));
    const Member& row = type.members.back();
    Written all{.bytes = 4, .lines = 1};
    if (const std::size_t size = schema_->of(row).size;
        type.kind == Kind::list && size != 0 && count > 0) {
        const Written each = measure_part(row, at);
        at += (count - 1) * size;
        return {all.bytes + count * each.bytes, all.lines + count * each.lines};
    }
    const std::size_t outer_keys = keys_.size();
    for (Count i = 0; i < count; ++i) {
        if (type.kind == Kind::map) {
            const char* const key = at;
            all.bytes += measure(type.members[0].type, at).bytes;
            if (all.bytes <= max_written_bytes) keys_.emplace_back(key, at);
        }
        const Written part = measure_part(row, at);
        all = {all.bytes + part.bytes, all.lines + part.lines};
    }
    repeats_key_ = repeats_key_ || has_repeat(std::span(keys_).subspan(outer_keys));
    keys_.resize(outer_keys);
    return all;
}

}  // namespace sim_bridge::detail
