#include <uikit/binding/observable.hpp>
#include <uikit/events/event_bus.hpp>
#include <uikit/events/event_queue.hpp>
#include <uikit/imgui/badge.hpp>
#include <uikit/imgui/dots_panel.hpp>
#include <uikit/imgui/list.hpp>
#include <uikit/red_dot/dot_group.hpp>
#include <uikit/red_dot/red_dots.hpp>
#include <uikit/red_dot/seen_marks.hpp>
#include <uikit/task/scheduler.hpp>
#include <uikit/task/wait.hpp>

#include <SDL.h>
#include <SDL_opengl.h>
#include <imgui.h>
#include <imgui_impl_opengl3.h>
#if __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_sdl2.h>
#else
#include <imgui_impl_sdl.h>
#endif

#include <cstdio>

namespace {

struct Kit {
    uikit::EventBus bus;
    uikit::EventQueue queue{bus};
    uikit::Scheduler scheduler;
    uikit::Bindings bindings;
    uikit::RedDots dots;

    void update(double seconds) {
        queue.drain();
        scheduler.advance(seconds);
        bindings.flush();
        dots.flush();
    }
};

class Menu {
public:
    explicit Menu(Kit& kit) : kit_(kit) {
        const uikit::Dot inbox = group_.add_collection("inbox");
        group_.add_module("mail", {.parent = inbox}, [this] { return unread_.get(); });
        news_ = seen_.add_once("menu.news", {.parent = inbox, .kind = uikit::DotKind::fresh});

        tasks_.start("postman", deliver_mail());
    }

    void draw() {
        if (!ImGui::BeginTabBar("menu")) return;
        const bool inbox_is_open = ImGui::BeginTabItem("Inbox");
        uikit::imgui::badge(kit_.dots, "menu.inbox");
        if (inbox_is_open) {
            draw_inbox();
            ImGui::EndTabItem();
        }
        if (ImGui::BeginTabItem("Ledger")) {
            draw_ledger();
            ImGui::EndTabItem();
        }
        if (ImGui::BeginTabItem("Dots")) {
            dots_panel_.draw(kit_.dots);
            ImGui::EndTabItem();
        }
        ImGui::EndTabBar();
    }

private:
    uikit::Task<> deliver_mail() {
        for (;;) {
            co_await uikit::delay(2.0);
            unread_.set(unread_.get() + 1);
        }
    }

    void draw_inbox() {
        if (ImGui::Button("Read the mail", {160, 32})) unread_.set(0);
        uikit::imgui::badge(kit_.dots, "menu.mail");
        if (ImGui::Button("Read the news", {160, 32})) kit_.dots.mark_seen(news_);
        uikit::imgui::badge(kit_.dots, news_);
    }

    void draw_ledger() {
        if (ImGui::Button("Last sale")) ledger_.scroll_to(ledger_.count() - 1, uikit::Align::end);
        uikit::imgui::list("ledger", ledger_, [](uikit::Index row) {
            ImGui::Text("Sale %lld", static_cast<long long>(row));
        });
    }

    Kit& kit_;
    uikit::Observable<int> unread_{kit_.bindings};
    uikit::SeenMarks seen_{kit_.dots};
    uikit::Dot news_;
    uikit::DotGroup group_{kit_.dots, "menu"};
    uikit::imgui::DotsPanel dots_panel_;
    uikit::VirtualList ledger_{{.count = 10'000'000'000'000'000, .row_size = 24}};
    uikit::TaskScope tasks_{kit_.scheduler, "menu"};  // last, so that its tasks end first
};

/// Returns false once the player has closed the window.
bool poll_events() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        ImGui_ImplSDL2_ProcessEvent(&event);
        if (event.type == SDL_QUIT) return false;
    }
    return true;
}

void render(SDL_Window* window) {
    // Through SDL, so that the example links no OpenGL library.
    reinterpret_cast<decltype(&glClear)>(SDL_GL_GetProcAddress("glClear"))(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    SDL_GL_SwapWindow(window);
}

void play(SDL_Window* window) {
    Kit kit;
    Menu menu(kit);
    while (poll_events()) {
        ImGui_ImplOpenGL3_NewFrame();
        ImGui_ImplSDL2_NewFrame();
        ImGui::NewFrame();

        kit.update(ImGui::GetIO().DeltaTime);
        ImGui::SetNextWindowSize({500, 360}, ImGuiCond_FirstUseEver);
        if (ImGui::Begin("Menu")) menu.draw();
        ImGui::End();

        ImGui::Render();
        render(window);
    }
}

int fail() {
    std::fprintf(stderr, "cannot open an OpenGL 3.2 window: %s\n", SDL_GetError());
    return 1;
}

}  // namespace

int main(int /*argc*/, char** /*argv*/) {
    if (SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER) != 0) return fail();
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 2);
    SDL_Window* window = SDL_CreateWindow("My game", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          640, 480, SDL_WINDOW_OPENGL);
    SDL_GLContext gl = window != nullptr ? SDL_GL_CreateContext(window) : nullptr;
    if (gl == nullptr) return fail();
    SDL_GL_SetSwapInterval(1);

    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard | ImGuiConfigFlags_NavEnableGamepad;
    ImGui_ImplSDL2_InitForOpenGL(window, gl);
    if (!ImGui_ImplOpenGL3_Init("#version 150")) return fail();

    play(window);

    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
    SDL_GL_DeleteContext(gl);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return 0;
}
