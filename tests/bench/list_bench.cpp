#include <tests/bench/bench.hpp>
#include <uikit/imgui/list.hpp>

#include <imgui.h>

#include <vector>

namespace {

/// Whole ImGui frames that show 40 rows of text, each with an id of its own. Both sides show rows
/// 500 to 539 of some thousand, so they print the same.
class ListFrames : public bench::Contest {
public:
    static constexpr int frames = 100;

    /// With no `baseline_rows`, the baseline is ImGui's clipper.
    ListFrames(uikit::Index rows, uikit::Index baseline_rows)
        : ours_({.count = rows, .row_size = row_size}),
          small_({.count = baseline_rows, .row_size = row_size}),
          context_(ImGui::CreateContext()) {
        ImGui::SetCurrentContext(context_);
        ImGui::GetIO().IniFilename = nullptr;
        ImGui::GetIO().DisplaySize = {800, 900};
        ImGui::GetIO().Fonts->Build();
        ours_.scroll_to(rows / 2 + first_row);
        small_.scroll_to(first_row);
    }
    ~ListFrames() override { ImGui::DestroyContext(context_); }

    std::uint64_t ours() override {
        return run([this] { draw_list(ours_); });
    }
    std::uint64_t baseline() override {
        return run([this] { small_.count() > 0 ? draw_list(small_) : draw_clipper(); });
    }

private:
    static constexpr float row_size = 17;  // a line of the default font, and its spacing
    static constexpr int first_row = 500;
    static constexpr int shown = 40;

    /// The digest is of the last frame, by when ImGui has applied its scroll.
    std::uint64_t run(auto draw) {
        ImGui::SetCurrentContext(context_);
        for (int frame = 0; frame < frames; ++frame) {
            digest_ = 0;
            ImGui::NewFrame();
            ImGui::SetNextWindowPos({0, 0});
            ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
            ImGui::Begin("window");
            draw();
            ImGui::End();
            ImGui::Render();
        }
        return digest_;
    }

    void draw_row(uikit::Index row) {
        const auto number = static_cast<int>(row % 1000);
        ImGui::Text("Row %d", number);
        // The clipper may submit a row beyond each edge.
        if (number >= first_row && number < first_row + shown) {
            digest_ += static_cast<std::uint64_t>(number);
        }
    }

    void draw_list(uikit::VirtualList& rows) {
        uikit::imgui::list("list", rows, [this](uikit::Index row) { draw_row(row); },
                           {.size = {400, shown * row_size}});
    }

    void draw_clipper() {
        ImGui::BeginChild("clipper", {400, shown * row_size});
        ImGui::SetScrollY(first_row * row_size);
        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>(ours_.count()), row_size);
        while (clipper.Step()) {
            for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
                ImGui::PushID(row);
                draw_row(row);
                ImGui::PopID();
            }
        }
        ImGui::EndChild();
    }

    uikit::VirtualList ours_;
    uikit::VirtualList small_;
    ImGuiContext* context_;
    std::uint64_t digest_ = 0;
};

const bench::Enter list_frame_row({.name = "list_frame",
                                   .baseline = "ImGuiListClipper",
                                   .target = 1,
                                   .operations = ListFrames::frames,
                                   .set_up = [] {
                                       return std::make_unique<ListFrames>(1'000'000, 0);
                                   }});

const bench::Enter list_scale_row({.name = "list_scale",
                                   .baseline = "ours at 1,000 rows",
                                   .target = 0.9,
                                   .operations = ListFrames::frames,
                                   .set_up = [] {
                                       return std::make_unique<ListFrames>(10'000'000'000'000'000,
                                                                           1000);
                                   }});

const bench::Enter list_memory("list_memory", [] {
    constexpr int count = 60'000;
    uikit::VirtualList list({.count = 10'000'000'000'000'000, .measured = true});
    const std::size_t before = bench::heap_bytes();
    for (uikit::Index row = 0; row < count; ++row) list.measure(row * 1'000'003, 30);
    const auto bytes = static_cast<double>(bench::heap_bytes() - before);
    return std::vector<bench::Figure>{{"memory per measured row", bytes / count, "bytes"}};
});

}  // namespace
