#pragma once

#include <SDL.h>

namespace demo {

/// Finds an OpenGL function through SDL, so that the demo links no OpenGL library of its own.
template <class Function>
Function* gl_function(const char* name) {
    return reinterpret_cast<Function*>(SDL_GL_GetProcAddress(name));
}

}  // namespace demo
