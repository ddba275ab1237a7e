#include <demo_app/platform/user_folder.hpp>

#include <SDL.h>

namespace demo {

std::string user_folder() {
    char* found = SDL_GetPrefPath("", "uikit-demo");
    if (found == nullptr) return {};
    std::string folder = found;
    SDL_free(found);
    folder.pop_back();  // the separator that SDL ends it with
    return folder;
}

}  // namespace demo
