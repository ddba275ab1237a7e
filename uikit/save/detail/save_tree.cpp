#include <uikit/save/detail/save_tree.hpp>

#include <uikit/save/detail/json_scanner.hpp>
#include <uikit/save/detail/stray_bytes.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

namespace uikit::detail {
namespace {

using Type = SaveValue::Type;

/// Sorts an object's members, and keeps the last of those that share a key.
void sort_members(SaveValue& object) {
    const std::span members = object.members();
    if (std::ranges::adjacent_find(members, std::greater_equal(), &SaveMember::key) ==
        members.end())
        return;
    std::ranges::reverse(members);
    std::ranges::stable_sort(members, {}, &SaveMember::key);
    object.size -=
        static_cast<std::uint32_t>(std::ranges::unique(members, {}, &SaveMember::key).size());
}

}  // namespace

/// Receives SAX events. Values wait on a stack until their container closes, and then
/// move into the tree side by side.
class SaveTree::Builder {
public:
    Builder(std::uint64_t max_values, CallbackRef<bool()> may_go_on)
        : values_left_(std::min<std::uint64_t>(max_values, UINT32_MAX)), may_go_on_(may_go_on) {}

    bool null() { return add({}); }
    bool boolean(bool flag) { return add({.type = Type::flag, .bits = flag ? 1U : 0U}); }
    bool number_unsigned(std::uint64_t number) {
        return add({.type = Type::whole, .bits = number});
    }
    bool number_integer(std::int64_t number) {
        return add({.type = number < 0 ? Type::negative : Type::whole,
                    .bits = static_cast<std::uint64_t>(number)});
    }
    bool number_float(double number, std::string_view /*spelling*/) {
        return add({.type = Type::real, .real = number});
    }
    bool string(std::string_view text) { return key(text) && count_value(); }
    static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }
    bool key(std::string_view text) {
        if (!std::in_range<std::uint32_t>(text.size())) return stop(ErrorCode::too_large);
        const std::string_view kept = tree_.keep(text);
        stack_.push_back({.type = Type::text,
                          .size = static_cast<std::uint32_t>(kept.size()),
                          // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): has `size`
                          .first_byte = kept.data()});
        return true;
    }

    bool start_array(std::size_t /*size*/) { return open(); }
    bool start_object(std::size_t /*size*/) { return open(); }
    bool end_array() {
        const std::span children = open_children();
        auto* elements = allocate<SaveValue>(children.size());
        std::uninitialized_copy(children.begin(), children.end(), elements);
        return close({.type = Type::list,
                      .size = static_cast<std::uint32_t>(children.size()),
                      .first_element = elements});
    }
    bool end_object() {
        const std::span keys_and_values = open_children();
        const std::size_t size = keys_and_values.size() / 2;
        SaveValue object{.type = Type::object,
                         .size = static_cast<std::uint32_t>(size),
                         .first_member = allocate<SaveMember>(size)};
        for (std::size_t i = 0; i < size; ++i) {
            std::construct_at(object.first_member + i, SaveMember{keys_and_values[2 * i].text(),
                                                                  keys_and_values[2 * i + 1]});
        }
        sort_members(object);
        return close(object);
    }
    static bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                            const nlohmann::json::exception& /*error*/) {
        return false;
    }

    /// Gives the builder the events that parsing `json` would.
    bool replay(const nlohmann::json& json) {
        if (json.is_structured()) {
            if (!open()) return false;
            for (auto child = json.begin(); child != json.end(); ++child) {
                if ((json.is_object() && !key(child.key())) || !replay(*child)) return false;
            }
            return json.is_object() ? end_object() : end_array();
        }
        if (json.is_string()) return string(json.get_ref<const std::string&>());
        if (json.is_number_unsigned()) return number_unsigned(json.get<std::uint64_t>());
        if (json.is_number_integer()) return number_integer(json.get<std::int64_t>());
        if (json.is_number_float()) return number_float(json.get<double>(), {});
        if (json.is_boolean()) return boolean(json.get<bool>());
        return json.is_null() && null();
    }

    Result<SaveTree> finish(bool is_whole, const char* cause) {
        if (!is_whole) return Error(fault_, cause);
        tree_.root_ = stack_.front();
        return std::move(tree_);
    }

private:
    static constexpr std::uint64_t values_between_reports = 16384;

    template <class T>
    T* allocate(std::size_t count) {
        return std::pmr::polymorphic_allocator<T>(tree_.memory_.get()).allocate(count);
    }

    bool add(const SaveValue& value) {
        stack_.push_back(value);
        return count_value();
    }

    bool open() {
        if (!count_value()) return false;
        open_.push_back(stack_.size());
        return true;
    }
    [[nodiscard]] std::span<SaveValue> open_children() {
        return std::span(stack_).subspan(open_.back());
    }
    bool close(const SaveValue& container) {
        stack_.resize(open_.back());
        open_.pop_back();
        stack_.push_back(container);
        return container.size > 0 || spend();  // no child has paid for its bracket
    }

    /// Every value but the root comes after a comma or an opening bracket.
    bool count_value() { return open_.empty() || spend(); }
    bool spend() {
        if (values_left_ == 0) return stop(ErrorCode::too_large);
        return --values_left_ % values_between_reports != 0 || may_go_on_() ||
               stop(ErrorCode::cancelled);
    }
    bool stop(ErrorCode fault) {
        fault_ = fault;
        return false;
    }

    SaveTree tree_;
    std::vector<SaveValue> stack_;
    std::vector<std::size_t> open_;  // where each open container's children start on the stack
    std::uint64_t values_left_;
    CallbackRef<bool()> may_go_on_;
    ErrorCode fault_ = ErrorCode::bad_data;
};

std::span<SaveMember> SaveValue::members() const noexcept {
    return type == Type::object ? std::span(first_member, size) : std::span<SaveMember>();
}

const SaveValue* SaveValue::find(std::string_view key) const noexcept {
    const std::span all = members();
    const auto found = std::ranges::lower_bound(all, key, {}, &SaveMember::key);
    return found != all.end() && found->key == key ? &found->value : nullptr;
}

nlohmann::json SaveValue::to_json() const {
    switch (type) {
        case Type::null: return nullptr;
        case Type::flag: return bits != 0;
        case Type::negative: return static_cast<std::int64_t>(bits);
        case Type::whole: return bits;
        case Type::real: return real;
        case Type::text: return text();
        case Type::object: break;
        case Type::list: {
            nlohmann::json::array_t list;
            list.reserve(size);
            for (const SaveValue& element : elements()) list.push_back(element.to_json());
            return list;
        }
    }
    nlohmann::json::object_t object;
    for (const auto& [key, value] : members()) {
        object.emplace_hint(object.end(), key, value.to_json());
    }
    return object;
}

Result<SaveTree> SaveTree::parse(std::string_view utf8, std::uint64_t max_values,
                                 Progress progress) {
    Callback<bool()> report;
    Builder builder(max_values, report);
    JsonScanner scanner(utf8, builder);
    report = [&] {
        return progress(static_cast<float>(scanner.offset()) / static_cast<float>(utf8.size()));
    };
    return builder.finish(scanner.scan(), "this is not plain JSON");
}

Result<SaveTree> SaveTree::copy_of(const nlohmann::json& json) {
    const auto always = [] { return true; };
    Builder builder(UINT32_MAX, always);
    return builder.finish(builder.replay(json), "JSON cannot hold binary data");
}

std::string_view SaveTree::keep(std::string_view text) {
    // With a NUL after it, as a section may count on that of a `std::string`.
    auto* bytes = static_cast<char*>(memory_->allocate(text.size() + 1, 1));
    bytes[text.copy(bytes, text.size())] = '\0';
    return {bytes, text.size()};
}

void SaveTree::restore_stray_bytes(SaveValue& value) {
    const auto restored = [this](std::string_view text) {
        return text.find(byte_escape) == text.npos ? text : keep(unescape_bytes(text));
    };
    if (value.type == Type::text) {
        const std::string_view text = restored(value.text());
        value.first_byte = text.data();
        value.size = static_cast<std::uint32_t>(text.size());
    }
    for (SaveValue& element : value.elements()) restore_stray_bytes(element);
    for (SaveMember& member : value.members()) {
        member.key = restored(member.key);
        restore_stray_bytes(member.value);
    }
    sort_members(value);
}

}  // namespace uikit::detail
