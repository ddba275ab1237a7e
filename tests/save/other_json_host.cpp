// A game that is built with other nlohmann/json settings than the kit. See CMakeLists.txt.

#include <uikit/save/save_game.hpp>

#if defined(USES_Migration)
const uikit::Migration migrate = [](int, nlohmann::json&) { return uikit::Result<>(); };
#elif defined(USES_SaveWriter)
nlohmann::json& json_of(uikit::SaveWriter out) {
    return out.json();
}
#elif defined(USES_SaveReader)
const nlohmann::json& json_of(uikit::SaveReader in) {
    return in.json();
}
#endif

int main() {
    std::size_t size = 0;
    const auto write = [](uikit::SaveWriter out) {
        for (const int number : {1, 2, 3}) out.append() = number;
    };
    const auto read = [&](uikit::SaveReader in) { return [&size, n = in.size()] { size = n; }; };
    uikit::SaveGame save;
    save.add_section("list", {.write = write, .read = read});
    return save.parse(*save.to_bytes()) && size == 3 ? 0 : 1;
}
