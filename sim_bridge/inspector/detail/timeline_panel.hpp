#pragma once

#include <sim_bridge/inspector/detail/widgets.hpp>

#include <array>
#include <cstdint>

namespace sim_bridge::detail {

class TimelinePanel {
public:
    explicit TimelinePanel(PanelContext& context) : context_(context) {}
    void draw();

private:
    void draw_transport();
    void draw_mark_choice();
    void draw_status() const;
    void draw_divergence(const Divergence& divergence) const;
    void draw_scrubber();
    void gather_marks();
    void go_to_mark(Tick direction);

    PanelContext& context_;
    const uikit::Translator& tr_ = context_.tr;
    std::uint64_t hidden_kinds_ = 0;

    // The history's event marks, merged into buckets so that a frame costs the same at any length.
    std::array<std::uint64_t, 512> buckets_{};
    Tick bucket_ticks_ = 1;
    Tick gathered_ = 0;
    std::uint64_t seen_kinds_ = 0;
    std::uint64_t revision_ = 0;
};

}  // namespace sim_bridge::detail
