#include <demo_app/platform/window.hpp>

#include <demo_app/platform/gl_function.hpp>
#include <demo_app/platform/png.hpp>
#include <demo_app/platform/quit_signals.hpp>

#include <SDL.h>
#include <SDL_opengl.h>
#include <imgui_impl_opengl3.h>
#if __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_sdl2.h>
#else
#include <imgui_impl_sdl.h>
#endif

#include <algorithm>
#include <bitset>
#include <cstdlib>
#include <span>

namespace demo {
namespace {

constexpr int stick_dead_zone = 8000;  // as in ImGui's backend

uikit::Error sdl_error(const std::string& what) {
    return uikit::Error("cannot " + what + ": " + SDL_GetError());
}

bool is_key(const SDL_Event& event) {
    return event.type == SDL_KEYDOWN || event.type == SDL_KEYUP;
}

/// ImGui 1.86 sees only which keys are down at the start of a frame.
auto first_for_a_later_frame(const std::vector<SDL_Event>& events, bool holds_keys) {
    std::bitset<SDL_NUM_SCANCODES> released;
    bool pressed = false;
    auto event = events.begin();
    for (; event != events.end(); ++event) {
        if (!is_key(*event) || event->key.repeat != 0) continue;
        const bool down = event->type == SDL_KEYDOWN;
        const auto key = static_cast<std::size_t>(event->key.keysym.scancode);
        if (pressed || (down && (holds_keys || released[key]))) break;
        pressed = down;
        released[key] = !down;
    }
    return event;
}

}  // namespace

Window::Window(bool headless) : headless_(headless) {}

bool has_display() {
#if defined(_WIN32) || defined(__APPLE__)
    return true;
#else
    const auto is_set = [](const char* name) {
        const char* value = std::getenv(name);
        return value != nullptr && *value != '\0';
    };
    return is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
#endif
}

uikit::Result<std::unique_ptr<Window>> Window::open(const WindowOptions& options) {
    std::unique_ptr<Window> window(new Window(options.headless));
    if (auto created = window->create(options); !created) return created.error();
    return window;
}

uikit::Result<> Window::create(const WindowOptions& options) {
    // An ordinary hint would lose to SDL_VIDEODRIVER in the environment.
    if (headless_) SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    // Windows otherwise stretches the picture on a high-density screen.
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");
    if (SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER) != 0) return sdl_error("start SDL");
    // With nothing else to try, SDL picks this driver, and the player would wait for a window.
    if (!headless_ && SDL_strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0) {
        return uikit::Error("cannot reach the display. Check DISPLAY, or pass --headless");
    }

    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 2);
    const bool draws = !headless_ || options.takes_screenshots;
    window_ = SDL_CreateWindow(
        options.title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, options.width,
        options.height,
        draws ? SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI : 0);
    if (window_ == nullptr) return sdl_error("open a window");
    SDL_SetWindowMinimumSize(window_, 800, 500);
    if (draws) {
        gl_ = SDL_GL_CreateContext(window_);
        if (gl_ == nullptr) return sdl_error("start OpenGL 3.2");
        SDL_GL_SetSwapInterval(1);
    }

    imgui_ = ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard | ImGuiConfigFlags_NavEnableGamepad;
    ImGui_ImplSDL2_InitForOpenGL(window_, gl_);
    if (draws && !ImGui_ImplOpenGL3_Init("#version 150")) return uikit::Error("cannot load OpenGL");

    // What the OpenGL backend promises, so that a frame is the same without it.
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
#if IMGUI_VERSION_NUM >= 19200
    io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
#endif
    return {};
}

Window::~Window() {
    if (imgui_ != nullptr) {
        if (ImGui::GetIO().BackendRendererUserData != nullptr) ImGui_ImplOpenGL3_Shutdown();
        ImGui_ImplSDL2_Shutdown();
        ImGui::DestroyContext(imgui_);
    }
    if (gl_ != nullptr) SDL_GL_DeleteContext(gl_);
    if (window_ != nullptr) SDL_DestroyWindow(window_);
    SDL_Quit();
}

Input Window::poll(double patience) {
    Input input;
    const auto milliseconds = static_cast<int>(patience * 1000);
    if (milliseconds > 0 && events_.empty()) SDL_WaitEventTimeout(nullptr, milliseconds);
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        events_.push_back(event);
        pad_keyboard_.read(event, id(), events_);
    }
    input.any = !events_.empty() || pad_buttons_.any() || pad_axes_.any() ||
                std::ranges::count(buttons_, true) > 0;

    const auto later = first_for_a_later_frame(events_, holds_keys_);
    for (const SDL_Event& event : std::span(events_.cbegin(), later)) {
        ImGui_ImplSDL2_ProcessEvent(&event);
        handle(event, input);
    }
    events_.erase(events_.begin(), later);
    input.quit = input.quit || got_quit_signal();
    return input;
}

void Window::handle(const SDL_Event& event, Input& input) {
#if IMGUI_VERSION_NUM < 18700
    // This backend asks which modifiers are down now, and not which were when the key was.
    if (is_key(event)) {
        ImGuiIO& io = ImGui::GetIO();
        io.KeyShift = (event.key.keysym.mod & KMOD_SHIFT) != 0;
        io.KeyCtrl = (event.key.keysym.mod & KMOD_CTRL) != 0;
        io.KeyAlt = (event.key.keysym.mod & KMOD_ALT) != 0;
    }
#endif
    switch (event.type) {
        case SDL_QUIT: input.quit = true; break;
        case SDL_KEYDOWN:
            if (event.key.keysym.scancode == SDL_SCANCODE_F1 && event.key.repeat == 0) {
                input.toggle_overlay = true;
            }
            break;
        case SDL_DROPFILE:
            input.dropped_files.emplace_back(event.drop.file);
            SDL_free(event.drop.file);
            break;
        case SDL_WINDOWEVENT:
            if (event.window.event == SDL_WINDOWEVENT_LEAVE) mouse_ = {-FLT_MAX, -FLT_MAX};
            break;
        case SDL_CONTROLLERBUTTONDOWN:
        case SDL_CONTROLLERBUTTONUP:
            pad_buttons_[event.cbutton.button] = event.type == SDL_CONTROLLERBUTTONDOWN;
            break;
        case SDL_CONTROLLERAXISMOTION:
            pad_axes_[event.caxis.axis] = std::abs(event.caxis.value) > stick_dead_zone;
            break;
        case SDL_MOUSEMOTION:
            mouse_ = {static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)};
            break;
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP: {
            const bool down = event.type == SDL_MOUSEBUTTONDOWN;
            if (event.button.button == SDL_BUTTON_LEFT) buttons_[0] = down;
            if (event.button.button == SDL_BUTTON_RIGHT) buttons_[1] = down;
            if (event.button.button == SDL_BUTTON_MIDDLE) buttons_[2] = down;
            break;
        }
        default: break;
    }
}

void Window::begin_frame(float seconds) {
    if (gl_ != nullptr) ImGui_ImplOpenGL3_NewFrame();
    pad_keyboard_.update(seconds, pad_buttons_.any());
    ImGui_ImplSDL2_NewFrame();
    ImGuiIO& io = ImGui::GetIO();
    io.DeltaTime = std::max(seconds, 1e-5F);
#if IMGUI_VERSION_NUM < 18700
    // This backend asks the desktop for the mouse, which misses a pointer that jumps, as on a
    // tablet or a remote screen. And with no desktop, the events are all there is.
    io.MousePos = mouse_;
    if (headless_) std::copy(buttons_.begin(), buttons_.end(), io.MouseDown);
#endif
    ImGui::NewFrame();
}

void Window::end_frame() {
    pad_keyboard_.draw();
    ImGui::Render();
    if (headless_) return;
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    SDL_GL_SwapWindow(window_);
}

uikit::Result<> Window::screenshot(const std::string& path) {
    if (gl_ == nullptr) return uikit::Error({.file = path}, "this window takes no screenshots");
    int width = 0;
    int height = 0;
    SDL_GL_GetDrawableSize(window_, &width, &height);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());

    std::vector<unsigned char> pixels(std::size_t{3} * static_cast<std::size_t>(width * height));
    gl_function<decltype(glPixelStorei)>("glPixelStorei")(GL_PACK_ALIGNMENT, 1);
    gl_function<decltype(glReadPixels)>("glReadPixels")(0, 0, width, height, GL_RGB,
                                                        GL_UNSIGNED_BYTE, pixels.data());
    return write_png(path, width, height, pixels);
}

unsigned Window::id() const {
    return SDL_GetWindowID(window_);
}

ImVec2 Window::size() const {
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(window_, &width, &height);
    return {static_cast<float>(width), static_cast<float>(height)};
}

bool Window::minimised() const {
    return (SDL_GetWindowFlags(window_) & SDL_WINDOW_MINIMIZED) != 0;
}

}  // namespace demo
