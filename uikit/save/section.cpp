#include <uikit/save/section.hpp>

#include <uikit/core/message.hpp>
#include <uikit/save/detail/section_copy.hpp>
#include <uikit/save/detail/section_load.hpp>

#include <nlohmann/json.hpp>

static_assert(NLOHMANN_JSON_VERSION_MAJOR * 100 + NLOHMANN_JSON_VERSION_MINOR >= 311,
              "before nlohmann/json 3.11, a game with other settings would link and corrupt saves");

namespace uikit {
namespace {

using ValueType = detail::SaveValue::Type;

std::string describe_value(const nlohmann::json& value) {
    if (value.is_string()) return detail::in_quotes(value.get_ref<const std::string&>());
    if (value.is_structured()) return value.is_array() ? "an array" : "an object";
    return value.is_binary() ? "a refusal" : value.dump();
}

std::string describe_value(const detail::SaveValue& value) {
    if (value.type == ValueType::list) return "an array";
    return value.type == ValueType::object ? "an object" : describe_value(value.to_json());
}

}  // namespace

Migration::Migration(Step step, detail::SameJson /*same*/) noexcept : step_(std::move(step)) {}

SaveWriter::SaveWriter(nlohmann::json& value) noexcept : value_(&value) {}

nlohmann::json& SaveWriter::place() const noexcept {
    return list_ != nullptr ? (*list_)[index_] : *value_;
}

nlohmann::json& SaveWriter::resolved() const {
    if (section_ != nullptr && place().is_binary()) section_->resolve(place());
    return place();
}

nlohmann::json& SaveWriter::json(detail::SameJson /*same*/) const {
    if (section_ != nullptr) section_->expose();
    return place();
}

void SaveWriter::defer(Callback<void(SaveWriter)> write) const {
    detail::SectionCopy::defer(*this, {.write = std::move(write)});
}

SaveWriter SaveWriter::operator[](std::string_view key) const {
    nlohmann::json& value = resolved();
    if (!UIKIT_EXPECT(
            value.is_null() || value.is_object(),
            detail::concat("SaveWriter: the member ", detail::in_quotes(key), " replaces ",
                           describe_value(value), ": give each a key of its own"))) {
        value = nullptr;
    }
    return {value[std::string(key)], section_};
}

SaveWriter SaveWriter::append() const {
    make_list();
    auto& list = place().get_ref<nlohmann::json::array_t&>();
    list.emplace_back();
    return {list, list.size() - 1, section_};
}

void SaveWriter::refuse(std::string_view cause) const {
    place() = nlohmann::json::binary({cause.begin(), cause.end()},
                                     static_cast<std::uint8_t>(detail::Placeholder::refusal));
}

void SaveWriter::make_list() const {
    nlohmann::json& value = resolved();
    if (value.is_array()) return;
    if (!value.is_null()) {
        UIKIT_MISTAKE(detail::concat("SaveWriter: a list replaces ", describe_value(value),
                                     ": give each a key of its own"));
    }
    value = nlohmann::json::array();
}

SaveWriter& SaveWriter::operator=(std::string_view text) {
    place() = text;
    return *this;
}

void SaveWriter::set(bool flag) const {
    place() = flag;
}

void SaveWriter::set(double number) const {
    place() = number;
}

void SaveWriter::set(std::int64_t number) const {
    place() = number;
}

void SaveWriter::set(std::uint64_t number) const {
    place() = number;
}

SaveReader::operator bool() const noexcept {
    return !absent_ && value_->type != ValueType::null;
}

SaveReader::Kind SaveReader::kind() const noexcept {
    switch (absent_ ? ValueType::null : value_->type) {
        case ValueType::null: return Kind::absent;
        case ValueType::flag: return Kind::boolean;
        case ValueType::negative:
        case ValueType::whole: return Kind::integer;
        case ValueType::real: return Kind::number;
        case ValueType::text: return Kind::text;
        case ValueType::list: return Kind::list;
        case ValueType::object: break;
    }
    return Kind::object;
}

const nlohmann::json& SaveReader::json(detail::SameJson /*same*/) const {
    static const nlohmann::json null;
    if (absent_) return null;
    auto& copies = load_->json_copies;
    const auto found = copies.find(value_);
    return (found != copies.end() ? found : copies.emplace(value_, value_->to_json()).first)
        ->second;
}

inline bool SaveReader::holds(bool right_type, std::string_view expected) const {
    if (!*this) return false;
    if (!right_type) refuse_type(expected);
    return right_type;
}

void SaveReader::refuse_type(std::string_view expected) const {
    refuse(detail::concat("expected ", expected, ", found ", describe_value(*value_)));
}

SaveReader SaveReader::operator[](std::string_view key) const {
    if (holds(value_->type == ValueType::object, "an object")) {
        if (const detail::SaveValue* member = value_->find(key)) return {member, false, load_};
    }
    return {value_, true, load_};
}

void SaveReader::each_member(CallbackRef<void(std::string_view, SaveReader)> visit) const {
    if (!holds(value_->type == ValueType::object, "an object")) return;
    for (const auto& [key, value] : value_->members()) visit(key, {&value, false, load_});
}

std::size_t SaveReader::size() const {
    return holds(value_->type == ValueType::list, "an array") ? value_->size : 0;
}

SaveReader SaveReader::at(std::size_t index) const {
    if (index >= size()) return {value_, true, load_};
    return {&value_->elements()[index], false, load_};
}

bool SaveReader::boolean(bool fallback) const {
    return holds(value_->type == ValueType::flag, "true or false") ? value_->bits != 0 : fallback;
}

double SaveReader::number(double fallback) const {
    if (!holds(kind() == Kind::number || kind() == Kind::integer, "a number")) return fallback;
    if (value_->type == ValueType::real) return value_->real;
    return value_->type == ValueType::whole
               ? static_cast<double>(value_->bits)
               : static_cast<double>(static_cast<std::int64_t>(value_->bits));
}

std::string_view SaveReader::text(std::string_view fallback) const {
    return holds(value_->type == ValueType::text, "a string") ? value_->text() : fallback;
}

std::uint64_t SaveReader::integer_bits(std::uint64_t fallback, std::int64_t low,
                                       std::uint64_t high) const {
    const bool negative = value_->type == ValueType::negative;
    if (!holds(negative || value_->type == ValueType::whole, "a whole number")) return fallback;
    const std::uint64_t bits = value_->bits;
    if (negative ? static_cast<std::int64_t>(bits) >= low : bits <= high) return bits;
    refuse_type(detail::concat("a whole number from ", low, " to ", high));
    return fallback;
}

void SaveReader::refuse(std::string cause) const {
    load_->refuse(value_, std::move(cause));
}

void SaveReader::note(std::string text) const {
    load_->note(std::move(text));
}

void SaveReader::defer(Callback<void(SaveReader)> read) const {
    load_->defer(*this, std::move(read));
}

bool SaveReader::report_progress(float fraction) const {
    return load_->progress.report(fraction);
}

}  // namespace uikit
