#pragma once

#include <sim_bridge/inspector/detail/desk.hpp>

#include <string>
#include <vector>

namespace sim_bridge::detail {

class DiffPanel {
public:
    explicit DiffPanel(Desk& desk) : desk_(desk) {}
    void draw();

private:
    void compare_ticks();
    void compare_file();
    void save_file();
    void report(const Phrase& summary, bool failed = false);
    void report(const uikit::Error& error);

    Desk& desk_;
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
