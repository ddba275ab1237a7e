#include <sim_bridge/state/errors.hpp>
#include <sim_bridge/state/schema.hpp>

#include <algorithm>

namespace sim_bridge::detail {
namespace {

class ByteCheck {
public:
    ByteCheck(const Schema& schema, std::string_view bytes) : schema_(schema), rest_(bytes) {}

    uikit::Result<> run() {
        if (check(schema_.types[schema_.root], 0) && !rest_.empty()) fail("bytes are left over");
        if (cause_.empty()) return {};
        if (path_.starts_with('.')) path_.erase(0, 1);
        return bad_data(path_.empty() ? cause_ : path_ + ": " + cause_);
    }

private:
    bool fail(std::string cause) {
        cause_ = std::move(cause);
        return false;
    }

    const char* take(std::size_t size) {
        if (size > rest_.size()) {
            fail("the data ends too soon");
            return nullptr;
        }
        const char* start = rest_.data();
        rest_.remove_prefix(size);
        return start;
    }

    bool take_below(std::size_t bound, std::size_t& choice) {
        const char* at = take(1);
        if (at == nullptr) return false;
        choice = load<std::uint8_t>(at);
        return choice < bound || fail(concat(choice, " is out of range"));
    }

    bool take_count(Count& count) {
        const char* at = take(sizeof count);
        if (at != nullptr) count = load<Count>(at);
        return at != nullptr;
    }

    bool check(const Member& member, int depth) {
        if (check(schema_.of(member), depth + 1)) return true;
        if (!member.name.empty() && depth < 8) path_.insert(0, '.' + member.name);
        return false;
    }

    bool check_members(const Type& type, Count times, int depth) {
        for (Count i = 0; i < times; ++i) {
            for (const Member& member : type.members) {
                if (!check(member, depth)) return false;
            }
        }
        return true;
    }

    bool check_enumerator(const Type& type) {
        const char* at = take(type.size);
        if (at == nullptr) return false;
        const std::int64_t value = load_integer(type, at);
        return std::ranges::find(type.members, value, &Member::value) != type.members.end() ||
               fail(concat(value, " is not a named value of its enum"));
    }

    bool check(const Type& type, int depth) {
        if (depth > max_depth) {
            return fail(concat("values are nested over ", max_depth, " deep"));
        }
        std::size_t choice = 0;
        Count count = type.count;
        switch (type.kind) {
            case Kind::boolean: return take_below(2, choice);
            case Kind::enumeration: return check_enumerator(type);
            case Kind::text: return take_count(count) && take(count) != nullptr;
            case Kind::optional:
                return take_below(2, choice) && (choice == 0 || check(type.members[0], depth));
            case Kind::variant:
                return take_below(type.members.size(), choice) &&
                       check(type.members[choice], depth);
            case Kind::list:
            case Kind::map:
                return (count != 0 || take_count(count)) && check_members(type, count, depth);
            case Kind::record:
                return type.members.empty() ? take_below(1, choice) : check_members(type, 1, depth);
            default: return take(type.size) != nullptr;
        }
    }

    const Schema& schema_;
    std::string_view rest_;
    std::string path_;
    std::string cause_;
};

}  // namespace

uikit::Result<> check_bytes(const Schema& schema, std::string_view bytes) {
    return ByteCheck(schema, bytes).run();
}

std::int64_t load_integer(const Type& type, const char* at) noexcept {
    if (type.size == sizeof(std::int64_t)) return load<std::int64_t>(at);
    const std::uint64_t bits = type.size == 1   ? load<std::uint8_t>(at)
                               : type.size == 2 ? load<std::uint16_t>(at)
                                                : load<std::uint32_t>(at);
    const unsigned spare = 64 - type.size * 8;
    return type.is_signed ? static_cast<std::int64_t>(bits << spare) >> spare
                          : static_cast<std::int64_t>(bits);
}

const char* skip(const Schema& schema, const Type& type, const char* at) noexcept {
    if (type.size != 0) return at + type.size;
    Count count = type.kind == Kind::record ? 1 : type.count;
    switch (type.kind) {
        case Kind::text: return at + sizeof(Count) + load<Count>(at);
        case Kind::optional:
            return *at == 0 ? at + 1 : skip(schema, schema.of(type.members[0]), at + 1);
        case Kind::variant:
            return skip(schema, schema.of(type.members[load<std::uint8_t>(at)]), at + 1);
        case Kind::list:
        case Kind::map: {
            if (count == 0) {
                count = load<Count>(at);
                at += sizeof(Count);
            }
            const std::size_t row = schema.of(type.members.back()).size;
            const std::size_t key = type.kind == Kind::map ? schema.of(type.members[0]).size : 0;
            if (row != 0 && (key != 0 || type.kind == Kind::list)) return at + count * (key + row);
            break;
        }
        default: break;
    }
    for (; count > 0; --count) {
        for (const Member& member : type.members) {
            const Type& part = schema.of(member);
            at = part.size != 0 ? at + part.size : skip(schema, part, at);
        }
    }
    return at;
}

}  // namespace sim_bridge::detail
