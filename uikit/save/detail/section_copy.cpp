#include <uikit/save/detail/section_copy.hpp>

#include <cstring>
#include <utility>

namespace uikit::detail {

void SectionCopy::defer(SaveWriter out, DeferredValue value) {
    SectionCopy* section = out.section_;
    if (section == nullptr || section->is_exposed || !out.place().is_null()) {
        value.write(out);
        return;
    }
    const std::size_t index = section->deferred.size();
    section->deferred.push_back(std::move(value));
    std::vector<std::uint8_t> bytes(sizeof index);
    std::memcpy(bytes.data(), &index, sizeof index);
    out.place() =
        nlohmann::json::binary(std::move(bytes), static_cast<std::uint8_t>(Placeholder::deferred));
}

const DeferredValue* SectionCopy::deferred_at(const nlohmann::json& value) const {
    // In a section that is exposed, binary data is the game's own.
    if (is_exposed || !value.is_binary()) return nullptr;
    const auto& bytes = value.get_binary();
    if (bytes.subtype() != static_cast<std::uint8_t>(Placeholder::deferred)) return nullptr;
    std::size_t index = 0;
    std::memcpy(&index, bytes.data(), sizeof index);
    return &deferred[index];
}

void SectionCopy::resolve(nlohmann::json& value) {
    while (const DeferredValue* found = deferred_at(value)) {
        // It leaves the list first, since it may add to it.
        const DeferredValue taken =
            std::move(deferred[static_cast<std::size_t>(found - deferred.data())]);
        value = nullptr;
        taken.write({value, this});
    }
}

void SectionCopy::resolve_below(nlohmann::json& value) {
    resolve(value);
    if (!value.is_structured()) return;
    for (nlohmann::json& child : value) resolve_below(child);
}

void SectionCopy::expose() {
    if (!is_exposed && !deferred.empty()) resolve_below(data);
    is_exposed = true;
}

}  // namespace uikit::detail
