#pragma once

#include <uikit/core/result.hpp>

#include <span>
#include <string>

namespace demo {

/// `pixels` is RGB with the bottom row first, as OpenGL reads it.
uikit::Result<> write_png(const std::string& path, int width, int height,
                          std::span<const unsigned char> pixels);

}  // namespace demo
