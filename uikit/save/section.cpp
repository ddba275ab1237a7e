#include <uikit/save/section.hpp>

#include <uikit/core/message.hpp>
#include <uikit/io/json.hpp>
#include <uikit/save/detail/envelope.hpp>
#include <uikit/save/detail/section_load.hpp>

#include <nlohmann/json.hpp>

static_assert(NLOHMANN_JSON_VERSION_MAJOR * 100 + NLOHMANN_JSON_VERSION_MINOR >= 311,
              "before nlohmann/json 3.11, a game with other settings would link and corrupt saves");

namespace uikit {
namespace {

constexpr std::size_t max_load_notes = 1000;

bool find_path(const nlohmann::json& at, const nlohmann::json* value, int depth,
               std::string& path) {
    if (&at == value) return true;
    if (!at.is_structured() || depth == 0) return false;
    std::size_t index = 0;
    for (auto child = at.begin(); child != at.end(); ++child, ++index) {
        if (!find_path(*child, value, depth - 1, path)) continue;
        path.insert(0, at.is_object() ? detail::json_path_step(child.key())
                                      : detail::concat("[", index, "]"));
        return true;
    }
    return false;
}

std::string describe_value(const nlohmann::json& value) {
    if (value.is_string()) return detail::in_quotes(value.get_ref<const std::string&>());
    if (value.is_structured()) return value.is_array() ? "an array" : "an object";
    return value.dump();
}

}  // namespace

std::string detail::place_in_section(std::string_view name, const nlohmann::json& data,
                                     const nlohmann::json* value) {
    std::string path;
    find_path(data, value, 100, path);
    if (path.starts_with('.')) path.erase(0, 1);
    return concat("section ", in_quotes(name), path.empty() ? "" : ", ", path);
}

Migration::Migration(Step step, detail::SameJson /*same*/) noexcept : step_(std::move(step)) {}

SaveWriter::SaveWriter(nlohmann::json& value) noexcept : value_(&value) {}

nlohmann::json& SaveWriter::json(detail::SameJson /*same*/) const noexcept {
    return list_ != nullptr ? (*list_)[index_] : *value_;
}

SaveWriter SaveWriter::operator[](std::string_view key) const {
    nlohmann::json& value = json();
    if (!UIKIT_EXPECT(
            value.is_null() || value.is_object(),
            detail::concat("SaveWriter: the member ", detail::in_quotes(key), " replaces ",
                           describe_value(value), ": give each a key of its own"))) {
        value = nullptr;
    }
    return SaveWriter(value[std::string(key)]);
}

SaveWriter SaveWriter::append() const {
    make_list();
    auto& list = json().get_ref<nlohmann::json::array_t&>();
    json().emplace_back();
    return {list, list.size() - 1};
}

void SaveWriter::refuse(std::string_view cause) const {
    json() = nlohmann::json::binary({cause.begin(), cause.end()}, detail::refusal_subtype);
}

void SaveWriter::make_list() const {
    nlohmann::json& value = json();
    if (value.is_array()) return;
    if (!value.is_null()) {
        UIKIT_MISTAKE(detail::concat("SaveWriter: a list replaces ", describe_value(value),
                                     ": give each a key of its own"));
    }
    value = nlohmann::json::array();
}

SaveWriter& SaveWriter::operator=(std::string_view text) {
    json() = text;
    return *this;
}

void SaveWriter::set(bool flag) const {
    json() = flag;
}

void SaveWriter::set(double number) const {
    json() = number;
}

void SaveWriter::set(std::int64_t number) const {
    json() = number;
}

void SaveWriter::set(std::uint64_t number) const {
    json() = number;
}

SaveReader::operator bool() const noexcept {
    return !absent_ && !value_->is_null();
}

SaveReader::Kind SaveReader::kind() const noexcept {
    if (!*this) return Kind::absent;
    if (value_->is_boolean()) return Kind::boolean;
    if (value_->is_number()) return value_->is_number_float() ? Kind::number : Kind::integer;
    if (value_->is_string()) return Kind::text;
    return value_->is_array() ? Kind::list : Kind::object;
}

const nlohmann::json& SaveReader::json(detail::SameJson /*same*/) const noexcept {
    static const nlohmann::json null;
    return absent_ ? null : *value_;
}

bool SaveReader::holds(bool right_type, std::string_view expected) const {
    if (!*this) return false;
    if (!right_type) {
        refuse(detail::concat("expected ", expected, ", found ", describe_value(*value_)));
    }
    return right_type;
}

SaveReader SaveReader::operator[](std::string_view key) const {
    if (holds(value_->is_object(), "an object")) {
        const auto member = value_->find(std::string(key));
        if (member != value_->end()) return {&*member, false, load_};
    }
    return {value_, true, load_};
}

void SaveReader::each_member(CallbackRef<void(std::string_view, SaveReader)> visit) const {
    if (!holds(value_->is_object(), "an object")) return;
    for (const auto& [key, value] : value_->get_ref<const nlohmann::json::object_t&>()) {
        visit(key, {&value, false, load_});
    }
}

std::size_t SaveReader::size() const {
    return holds(value_->is_array(), "an array") ? value_->size() : 0;
}

SaveReader SaveReader::at(std::size_t index) const {
    if (index >= size()) return {value_, true, load_};
    return {&(*value_)[index], false, load_};
}

bool SaveReader::boolean(bool fallback) const {
    return holds(value_->is_boolean(), "true or false") ? value_->get<bool>() : fallback;
}

double SaveReader::number(double fallback) const {
    return holds(value_->is_number(), "a number") ? value_->get<double>() : fallback;
}

std::string_view SaveReader::text(std::string_view fallback) const {
    if (!holds(value_->is_string(), "a string")) return fallback;
    return value_->get_ref<const std::string&>();
}

std::uint64_t SaveReader::integer_bits(std::uint64_t fallback, std::int64_t low,
                                       std::uint64_t high) const {
    if (!holds(value_->is_number_integer(), "a whole number")) return fallback;
    const auto bits = value_->get<std::uint64_t>();
    const bool negative = !value_->is_number_unsigned() && static_cast<std::int64_t>(bits) < 0;
    if (negative ? static_cast<std::int64_t>(bits) >= low : bits <= high) return bits;
    refuse(detail::concat("expected a whole number from ", low, " to ", high, ", found ",
                          describe_value(*value_)));
    return fallback;
}

void SaveReader::refuse(std::string cause) const {
    // Reading three members of something that is no object is one problem, not three.
    if (std::exchange(load_->last_refused, value_) == value_) return;
    Place place{.file = std::string(load_->file)};
    if (!load_->problems.full()) {
        place.within = detail::place_in_section(load_->name, load_->data, value_);
    }
    load_->problems.add(std::move(place), std::move(cause));
}

void SaveReader::note(std::string text) const {
    if (load_->notes.size() > max_load_notes) return;
    if (load_->notes.size() == max_load_notes) text = "there are more notes, which are left out";
    load_->notes.push_back(
        {{.file = std::string(load_->file), .within = "section " + detail::in_quotes(load_->name)},
         std::move(text)});
}

}  // namespace uikit
