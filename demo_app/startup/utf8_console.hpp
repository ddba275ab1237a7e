#pragma once

#include <string>
#include <vector>

namespace startup {

/// The first thing in a program's `main`. While it lives, the arguments are UTF-8, the standard
/// streams pass bytes unchanged, and a console shows them as UTF-8. Only Windows needs the help.
class Utf8Console {
public:
    Utf8Console(int& argc, char**& argv);
    Utf8Console(const Utf8Console&) = delete;
    Utf8Console& operator=(const Utf8Console&) = delete;
    ~Utf8Console();

private:
    std::vector<std::string> arguments_;
    std::vector<char*> pointers_;
    [[maybe_unused]] unsigned outer_code_page_ = 0;
};

}  // namespace startup
