#include <sim_bridge/state/value.hpp>

#include <sim_bridge/state/fixed_text.hpp>
#include <sim_bridge/state/rows.hpp>
#include <sim_bridge/state/schema.hpp>

namespace sim_bridge {

Value Value::held() const noexcept {
    Value value = *this;
    while (value && value.type_->kind == Kind::optional && value.bytes_[0] != 0) {
        value.type_ = &value.schema_->of(value.type_->members[0]);
        value.bytes_.remove_prefix(1);
    }
    return value;
}

namespace detail {

Value Parts::take(const Member& member, const FieldPlace& place) noexcept {
    const Schema& schema = parent_.schema();
    const Type& type = schema.of(member);
    const char* start = std::exchange(at_, skip(schema, type, at_));
    return Value(schema, type, {start, at_}, place);
}

bool Parts::next(Part& part) noexcept {
    if (index_ == size_) return false;
    const Type& type = parent_.type();
    if (index_ == 0) {
        const bool counted = type.kind == Kind::map || (type.kind == Kind::list && type.count == 0);
        at_ = parent_.bytes().data() + (counted ? sizeof(Count) : 0);
    }
    const Member* member = &type.members.back();
    if (type.kind == Kind::record) member = &type.members[index_];
    if (type.kind == Kind::variant) member = &type.members[load<std::uint8_t>(at_++)];
    FieldPlace place = parent_.place();
    const auto position = static_cast<std::uint32_t>(index_);
    if (type.kind == Kind::record) place = {&type, &parent_.bytes().front(), position};
    if (type.kind == Kind::list) place.element = position;
    part.index = index_++;
    part.name = member->name;
    part.key = type.kind == Kind::map ? take(type.members[0], {place.record, place.record_bytes,
                                                               place.field, FieldPlace::key})
                                      : Value();
    part.value = take(*member, place);
    return true;
}

}  // namespace detail

namespace {

// The three functions below each take one step off the front of `path`.

Value find_field(const Value& parent, std::string_view& path) {
    if (path.starts_with('.')) path.remove_prefix(1);
    const std::string_view name = path.substr(0, path.find_first_of(".["));
    path.remove_prefix(name.size());
    if (parent.kind() != Kind::record) {
        Part only;
        return detail::Parts(parent).next(only) && only.name == name ? only.value : Value();
    }
    const Value record = parent.held();
    const detail::Schema& schema = record.schema();
    const char* const first = record.bytes().data();
    const char* at = first;
    std::uint32_t field = 0;
    for (const detail::Member& member : record.type().members) {
        const detail::Type& type = schema.of(member);
        const char* const end = type.size != 0 ? at + type.size : detail::skip(schema, type, at);
        if (member.name == name) return {schema, type, {at, end}, {&record.type(), first, field}};
        at = end;
        ++field;
    }
    return {};
}

Value find_element(const Value& parent, std::string_view& path) {
    const std::size_t close = path.find(']');
    if (!path.starts_with('[') || close == std::string_view::npos) return {};
    const auto index = detail::parse_digits<std::size_t>(path.substr(1, close - 1));
    path.remove_prefix(close + 1);
    if (!index || *index >= parent.size()) return {};
    detail::Parts parts(parent);
    Part part;
    parts.next(part);
    if (part.value.type().size != 0) {
        detail::Rows rows;
        rows.assign(parent);
        return rows[*index].value;
    }
    while (part.index < *index) parts.next(part);
    return part.value;
}

Value find_row(const Value& parent, std::string_view& path) {
    const std::size_t close = path.find(']');
    if (!path.starts_with('[') || close == std::string_view::npos) return {};
    std::string wanted;  // the key's bytes, when parsing it once can spare printing every key
    std::string step;
    detail::Parts parts(parent);
    for (Part part; parts.next(part);) {
        if (part.index == 0 && part.key.type().kind < Kind::text) {
            auto parsed = detail::parse_value(part.key, path.substr(1, close - 1));
            if (parsed) wanted = *std::move(parsed);
        }
        if (!wanted.empty() && part.value.type().size != 0) {
            detail::Rows rows;
            rows.assign(parent);
            path.remove_prefix(close + 1);
            const std::optional<std::size_t> found = rows.with_key(wanted);
            return found ? rows[*found].value : Value();
        }
        if (wanted.empty()) {
            step.clear();
            part.append_to(step);
        }
        if (wanted.empty() ? path.starts_with(step) : part.key.bytes() == wanted) {
            path.remove_prefix(wanted.empty() ? step.size() : close + 1);
            return part.value;
        }
    }
    return {};
}

}  // namespace

Kind Value::kind() const noexcept {
    if (!*this) return Kind::optional;
    return type_->kind != Kind::optional ? type_->kind : held().type_->kind;
}

std::size_t Value::size() const noexcept {
    if (kind() == Kind::optional) return 0;
    switch (type_->kind) {
        case Kind::optional: return held().size();
        case Kind::record: return type_->members.size();
        case Kind::variant: return 1;
        case Kind::list:
        case Kind::map:
            return type_->count != 0 ? type_->count : detail::load<detail::Count>(bytes_);
        default: return 0;
    }
}

void Value::each(uikit::CallbackRef<void(const Part&)> visit) const {
    detail::Parts parts(*this);
    for (Part part; parts.next(part);) visit(part);
}

Value Value::find(std::string_view path) const {
    Value value = *this;
    while (value && !path.empty()) {
        switch (value.kind()) {
            case Kind::list: value = find_element(value, path); break;
            case Kind::map: value = find_row(value, path); break;
            default: value = find_field(value, path); break;
        }
    }
    return value;
}

std::optional<double> Value::number() const noexcept {
    if (kind() == Kind::optional) return std::nullopt;
    const char* at = bytes_.data();
    switch (type_->kind) {
        case Kind::optional: return held().number();
        case Kind::floating:
            return type_->size == 4 ? detail::load<float>(at) : detail::load<double>(at);
        case Kind::boolean:
        case Kind::enumeration:
        case Kind::integer: {
            const std::int64_t raw = detail::load_integer(*type_, at);
            return (type_->is_signed ? static_cast<double>(raw)
                                     : static_cast<double>(static_cast<std::uint64_t>(raw))) /
                   static_cast<double>(type_->scale);
        }
        default: return std::nullopt;
    }
}

void Part::append_to(std::string& path) const {
    if (!name.empty()) {
        if (!path.empty()) path += '.';
        path += name;
        return;
    }
    path += '[';
    if (key) {
        key.append_string(path, std::string::npos);
    } else {
        path += std::to_string(index);
    }
    path += ']';
}

}  // namespace sim_bridge
