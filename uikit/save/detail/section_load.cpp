#include <uikit/save/detail/section_load.hpp>

#include <uikit/core/message.hpp>
#include <uikit/io/json.hpp>

#include <algorithm>
#include <utility>

namespace uikit::detail {
namespace {

// Each one costs a search of its section.
constexpr std::size_t max_load_problems = 20;
constexpr std::size_t max_load_notes = 1000;

bool find_path(const SaveValue& at, const SaveValue* value, int depth, std::string& path) {
    if (&at == value) return true;
    if (depth == 0) return false;
    for (const SaveValue& element : at.elements()) {
        if (!find_path(element, value, depth - 1, path)) continue;
        path.insert(0, concat('[', &element - at.first_element, ']'));
        return true;
    }
    for (const auto& [key, member] : at.members()) {
        if (!find_path(member, value, depth - 1, path)) continue;
        path.insert(0, json_path_step(key));
        return true;
    }
    return false;
}

/// A list's first element stands for the others.
float values_in(const SaveValue& value) {
    float count = 1;
    if (const auto elements = value.elements(); !elements.empty()) {
        count += static_cast<float>(elements.size()) * values_in(elements.front());
    }
    for (const SaveMember& member : value.members()) count += values_in(member.value);
    return count;
}

/// Calls a function of the section, which fails the load if nlohmann/json throws in it.
void read_guarded(SaveReader in, CallbackRef<void()> read) {
    const auto returned = catching_json_errors([&] {
        read();
        return Result<>();
    });
    if (!returned) in.refuse(returned.error().message());
}

}  // namespace

void LoadProgress::begin_stretch(float from, float to) noexcept {
    from_ = from;
    to_ = to;
    report(0);
}

bool LoadProgress::report(float part_of_the_stretch) noexcept {
    const float reached = from_ + (to_ - from_) * std::min(part_of_the_stretch, 1.0F);
    if (reached > fraction_.load()) fraction_.store(std::min(reached, 1.0F));
    return !cancelled();
}

float SectionLoad::weight_of(SaveReader in) {
    if (!in) return 1;
    float& weight = weights[in.value_];
    if (weight == 0) weight = values_in(*in.value_);
    return weight;
}

void SectionLoad::refuse(const SaveValue* value, std::string cause) {
    // Reading three members of something that is no object is one problem, not three.
    if (std::exchange(last_refused, value) == value) return;
    Place place{.file = std::string(file)};
    if (!problems.full()) place.within = place_in_section(name, path_to(value, data));
    problems.add(std::move(place), std::move(cause));
}

void SectionLoad::note(std::string text) {
    if (notes.size() > max_load_notes) return;
    notes.push_back(
        {{.file = std::string(file), .within = place_in_section(name)}, std::move(text)});
}

void SectionLoad::defer(SaveReader in, Callback<void(SaveReader)> read) {
    if (deferring == Deferring::keep)
        deferred.push_back({in, std::move(read)});
    else if (deferring == Deferring::run)
        read(in);
}

SectionLoads::SectionLoads(std::string_view file, LoadProgress& progress)
    : file_(file), progress_(progress), problems_(max_load_problems) {}

Result<> SectionLoads::read(std::span<const NamedSection> sections, const SaveValue& saved) {
    using Deferring = SectionLoad::Deferring;
    static constexpr SaveValue absent{};
    const bool is_again = !loads_.empty();
    loads_.resize(sections.size());
    applies_.resize(sections.size());
    for (std::size_t index = 0; index < sections.size(); ++index) {
        const NamedSection& named = sections[index];
        const SaveValue* entry = saved.find(named.name);
        const bool is_prepared = is_again && !loads_[index]->deferred.empty();
        auto load = std::make_unique<SectionLoad>(SectionLoad{
            file_, named.name, entry ? *entry->find("data") : absent, problems_, progress_});
        if (is_again) load->deferring = is_prepared ? Deferring::drop : Deferring::run;
        SaveSection::Apply apply;
        read_guarded(load->reader(), [&] { apply = named.section.read(load->reader()); });
        if (is_prepared) continue;  // this was only its chance to refuse
        load->deferring = Deferring::run;
        applies_[index] = std::move(apply);
        loads_[index] = std::move(load);
    }
    return problems_.empty() ? Result<>() : problems_.error();
}

bool SectionLoads::has_deferred() const {
    return std::ranges::any_of(loads_, [](const auto& load) { return !load->deferred.empty(); });
}

Result<> SectionLoads::run_deferred() {
    float total = 0;
    for (const auto& load : loads_) {
        for (const auto& deferred : load->deferred) total += load->weight_of(deferred.in);
    }
    const float left = 1 - progress_.fraction();
    for (const auto& load : loads_) {
        for (const auto& deferred : load->deferred) {
            if (progress_.cancelled()) return {};
            const float from = progress_.fraction();
            progress_.begin_stretch(from, from + left * load->weight_of(deferred.in) / total);
            read_guarded(deferred.in, [&] { deferred.read(deferred.in); });
            progress_.report(1);
        }
    }
    return problems_.empty() ? Result<>() : problems_.error();
}

std::vector<Problem> SectionLoads::apply() {
    for (const SaveSection::Apply& apply : applies_) {
        if (apply) apply();
    }
    std::vector<Problem> notes;
    for (const auto& load : loads_) {
        for (Problem& note : load->notes) {
            if (notes.size() == max_load_notes)
                note.cause = "there are more notes, which are left out";
            if (notes.size() <= max_load_notes) notes.push_back(std::move(note));
        }
    }
    return notes;
}

Result<> catching_json_errors(CallbackRef<Result<>()> call) {
#ifdef __cpp_exceptions
    try {
        return call();
    } catch (const nlohmann::json::exception& error) {
        return Error(ErrorCode::bad_data, error.what());
    }
#else
    return call();
#endif
}

std::string path_to(const SaveValue* value, const SaveValue& data) {
    std::string path;
    find_path(data, value, 100, path);
    return path;
}

std::string place_in_section(std::string_view name, std::string_view path) {
    if (path.starts_with('.')) path.remove_prefix(1);
    return concat("section ", in_quotes(name), path.empty() ? "" : ", ", path);
}

}  // namespace uikit::detail
