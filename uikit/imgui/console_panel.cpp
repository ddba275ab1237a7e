#include <uikit/imgui/console_panel.hpp>

#include <uikit/core/log.hpp>
#include <uikit/core/message.hpp>
#include <uikit/imgui/list.hpp>
#include <uikit/imgui/panel_parts.hpp>
#include <uikit/io/json.hpp>
#include <uikit/search/search_query.hpp>

#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <optional>
#include <string>

namespace uikit::imgui {
namespace {

constexpr std::size_t most_members_shown = 200;
constexpr std::size_t most_bytes_shown = 4000;
constexpr std::size_t preview_bytes = 120;

/// Cuts between characters.
std::string_view first_bytes(std::string_view utf8, std::size_t most) {
    if (utf8.size() <= most) return utf8;
    while (most > 0 && (static_cast<unsigned char>(utf8[most]) & 0xC0U) == 0x80U) --most;
    return utf8.substr(0, most);
}

void draw_long_text(std::string_view whole, const Translator& tr) {
    const std::string_view shown = first_bytes(whole, most_bytes_shown);
    text_wrapped(shown);
    if (shown.size() < whole.size()) text_disabled(tr("Cut short; Copy gives all of it."));
}

void draw_members(uikit::detail::Json parent, const Translator& tr) {
    std::size_t index = 0;
    for (const uikit::detail::Json value : parent) {
        if (index == most_members_shown) {
            text_disabled(tr("{0} more; Copy gives them all.", parent.size() - index));
            return;
        }
        const std::string name =
            parent.is_array() ? std::to_string(index) : uikit::detail::printable(value.key());
        ImGui::PushID(static_cast<int>(index++));
        if (value.size() == 0) {
            ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetTreeNodeToLabelSpacing());
            draw_long_text(name + ": " + value.dump(), tr);
        } else if (tree_node(name)) {
            draw_members(value, tr);
            ImGui::TreePop();
        }
        ImGui::PopID();
    }
}

Translation level_name(LogLevel level, const Translator& tr) {
    switch (level) {
        case LogLevel::trace: return tr("trace");
        case LogLevel::debug: return tr("debug");
        case LogLevel::info: return tr("info");
        case LogLevel::warning: return tr("warning");
        default: return tr("error");
    }
}

ImVec4 level_color(LogLevel level) {
    if (level == LogLevel::error) return detail::bad_color;
    if (level == LogLevel::warning) return detail::notice_color;
    return level == LogLevel::info ? detail::good_color : detail::quiet_color();
}

}  // namespace

struct ConsolePanel::State {
    struct Entry {
        LogRecord record;
        std::optional<uikit::detail::JsonDocument> parsed{};  // once it has been opened
    };

    explicit State(std::size_t most) : capacity(std::max<std::size_t>(most, 1)) {
        rows.set_keys({.key_of = [this](Index row) { return entry_at(row).record.number; },
                       .row_of = [this](RowKey number) { return row_of(number); }});
    }

    [[nodiscard]] Entry& entry_at(Index row) const { return *shown[static_cast<std::size_t>(row)]; }
    [[nodiscard]] Index row_of(RowKey number) const {
        const auto found =
            std::partition_point(shown.begin(), shown.end(),
                                 [&](const Entry* entry) { return entry->record.number < number; });
        const bool there = found != shown.end() && (*found)->record.number == number;
        return there ? found - shown.begin() : no_row;
    }

    bool passes(const LogRecord& record) {
        const bool channel_on = channels.try_emplace(record.channel, true).first->second;
        if (!channel_on || !levels[static_cast<std::size_t>(record.level)]) return false;
        return wanted.matches({record.channel, record.text, record.object});
    }

    void take_new(const Log& log) {
        // A log that was made where the last one stood shows in its lower numbers.
        if (std::exchange(source, &log) != &log ||
            log.read(UINT64_MAX, [](const LogRecord&) {}) < newest) {
            keep_only(0);
            newest = 0;
        }
        // Other threads wait during the read, so it only copies.
        const std::size_t old_size = entries.size();
        newest = log.read(newest, [&](const LogRecord& record) { entries.push_back({record}); });
        for (std::size_t i = old_size; i < entries.size(); ++i) {
            if (passes(entries[i].record)) shown.push_back(&entries[i]);
        }
        if (entries.size() > old_size) rows.set_count(static_cast<Index>(shown.size()));
        keep_only(capacity);
    }

    void keep_only(std::size_t count) {
        Index gone = 0;
        for (; entries.size() > count; entries.pop_front()) {
            if (shown.empty() || shown.front() != &entries.front()) continue;
            shown.pop_front();
            ++gone;
        }
        if (gone > 0) rows.remove(0, gone);
    }

    void filter_again() {
        wanted = SearchQuery(query);
        rows.rearrange([&] {
            shown.clear();
            for (Entry& entry : entries) {
                if (passes(entry.record)) shown.push_back(&entry);
            }
            return static_cast<Index>(shown.size());
        });
    }

    void draw_toolbar(const Translator& tr) {
        ImGui::SetNextItemWidth(detail::ems(12));
        bool changed = search_box("records", query, tr("Search"));
        level_width = 0;
        for (std::size_t i = 0; i < levels.size(); ++i) {
            const Translation name = level_name(static_cast<LogLevel>(i), tr);
            level_width = std::max(level_width, detail::text_width(name));
            changed |= detail::next_checkbox(name, levels[i]);
        }
        if (detail::next_button(tr("Channels"))) ImGui::OpenPopup("channels");
        if (ImGui::BeginPopup("channels")) {
            for (auto& [name, on] : channels) changed |= ImGui::Checkbox(Label(name).c_str(), &on);
            if (channels.empty()) text_disabled(tr("None has logged yet"));
            ImGui::EndPopup();
        }
        if (detail::next_button(tr("Copy"))) copy_shown();
        if (detail::next_button(tr("Clear"))) keep_only(0);
        if (changed) filter_again();
    }

    void copy_shown() const {
        std::string lines;
        for (const Entry* entry : shown) lines += entry->record.line() + '\n';
        ImGui::SetClipboardText(lines.c_str());
    }

    void draw_entry(Entry& entry, const Translator& tr) const {
        const LogRecord& record = entry.record;
        if (record.time != 0) {
            ImGui::TextDisabled("%.3f", record.time);
            ImGui::SameLine();
        }
        const float after_level =
            ImGui::GetCursorPosX() + level_width + ImGui::GetStyle().ItemSpacing.x;
        text(level_name(record.level, tr), level_color(record.level));
        ImGui::SameLine();
        ImGui::SetCursorPosX(after_level);
        text_disabled(record.channel);
        ImGui::SameLine();
        ImGui::BeginGroup();
        draw_long_text(record.text, tr);
        if (record.object.starts_with('{') || record.object.starts_with('[')) {
            draw_object(entry, tr);
        } else if (!record.object.empty()) {
            draw_long_text(record.object, tr);
        }
        ImGui::EndGroup();
    }

    static void draw_object(Entry& entry, const Translator& tr) {
        const std::string& json = entry.record.object;
        if (!tree_node(first_bytes(json, preview_bytes))) return;
        if (!entry.parsed) {
            if (auto parsed = uikit::detail::JsonDocument::parse(json, "log"))
                entry.parsed = *parsed;
        }
        if (entry.parsed) {
            draw_members(entry.parsed->root(), tr);
        } else {
            draw_long_text(json, tr);  // such as two keys that differed only in stray bytes
        }
        ImGui::TreePop();
    }

    std::size_t capacity;
    const Log* source = nullptr;  // only compared
    std::uint64_t newest = 0;
    std::deque<Entry> entries;
    std::deque<Entry*> shown;
    std::array<bool, 5> levels{true, true, true, true, true};
    float level_width = 0;  // of the longest name
    std::map<std::string, bool> channels;
    std::string query;
    SearchQuery wanted;
    VirtualList rows{{.spacing = 6, .padding = 4, .measured = true, .follow_end = true}};
};

ConsolePanel::ConsolePanel(std::size_t capacity) : state_(std::make_unique<State>(capacity)) {}
ConsolePanel::ConsolePanel(ConsolePanel&&) noexcept = default;
ConsolePanel& ConsolePanel::operator=(ConsolePanel&&) noexcept = default;
ConsolePanel::~ConsolePanel() = default;

void ConsolePanel::draw(const Log& log, const Translator& tr) {
    State& state = *state_;
    ImGui::PushID(&state);
    state.take_new(log);
    state.draw_toolbar(tr);
    list("log", state.rows, [&](Index row) { state.draw_entry(state.entry_at(row), tr); },
         {.border = true,
          .empty_text = state.entries.empty() ? tr("No records") : tr("No record matches")});
    ImGui::PopID();
}

}  // namespace uikit::imgui
