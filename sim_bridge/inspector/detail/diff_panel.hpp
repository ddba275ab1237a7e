#pragma once

#include <sim_bridge/inspector/detail/widgets.hpp>

#include <string>
#include <vector>

namespace sim_bridge::detail {

/// What `Divergence::message` tells, without its fields, in lines that can be translated.
std::vector<Phrase> describe_divergence(const Divergence& divergence);

class DiffPanel {
public:
    explicit DiffPanel(PanelContext& context) : context_(context) {}
    void draw();

private:
    void compare_ticks();
    void compare_file();
    void save_file();
    void report(const Phrase& summary, bool failed = false);
    void report(const uikit::Error& error) { report(phrase("{0}", error.message()), true); }

    PanelContext& context_;
    const uikit::Translator& tr_ = context_.tr;
    Tick left_ = 0;
    Tick right_ = 1;
    std::string path_;

    std::vector<Phrase> summary_;
    bool failed_ = false;
    std::vector<Difference> differences_;
    Phrase left_title_;
    Phrase right_title_;
};

}  // namespace sim_bridge::detail
