#include <tests/limits/capped.hpp>

#include <uikit/core/assert.hpp>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace test {
namespace {

constexpr rlim_t cpu_seconds = 60;
constexpr std::size_t shown_bytes = 2000;

void cap(int resource, rlim_t most) {
    const rlimit limit{most, most};
    if (setrlimit(resource, &limit) != 0) std::abort();
}

}  // namespace

std::string Capped::write(std::string_view name, const Pieces& pieces) const {
    std::string path = folder.write(name, "");
    std::ofstream out(path, std::ios::binary);
    std::string block;
    for (const auto& [text, times] : pieces) {
        const std::size_t mark = times > 1 ? text.find('$') : std::string::npos;
        for (std::uint64_t i = 0; i < times; ++i) {
            if (mark == std::string::npos && text.size() == 1 && times - i > 4096) {
                block.append(4096, text[0]);
                i += 4095;
            } else {
                block.append(text, 0, mark);
                if (mark != std::string::npos)
                    block.append(std::to_string(i)).append(text, mark + 1);
            }
            if (block.size() < mib) continue;
            out << block;
            block.clear();
        }
    }
    out << block << std::flush;
    REQUIRE(out.good());
    return path;
}

std::string Capped::call(std::uint64_t cap_mib, uikit::CallbackRef<std::string()> read) const {
    const std::string answer = folder.write("answer", "");
    std::fflush(nullptr);
    const pid_t child = fork();
    REQUIRE(child >= 0);
    if (child == 0) {
        // Otherwise doctest would report a crash, or catch an exception and go on, in the child.
        for (const int signal : {SIGABRT, SIGSEGV}) std::signal(signal, SIG_DFL);
        uikit::set_assert_hook([](const uikit::Mistake&) { std::abort(); });
        cap(RLIMIT_AS, cap_mib * mib);
        cap(RLIMIT_CPU, cpu_seconds);
        cap(RLIMIT_CORE, 0);
        [&]() noexcept { std::ofstream(answer) << read(); }();
        std::_Exit(0);
    }
    int status = 0;
    rusage used{};
    REQUIRE(wait4(child, &status, 0, &used) == child);

    std::string start(shown_bytes, '\0');
    start.resize(
        static_cast<std::size_t>(std::ifstream(answer).read(start.data(), shown_bytes).gcount()));
    std::printf("%5ld of %4d MiB %3ld s  %.90s\n", used.ru_maxrss / 1024, static_cast<int>(cap_mib),
                used.ru_utime.tv_sec + used.ru_stime.tv_sec,
                start.substr(0, start.find('\n')).c_str());
    CHECK_MESSAGE((WIFEXITED(status) && WEXITSTATUS(status) <= 1), "wait status ", status);
    return start;
}

std::string Capped::run(std::uint64_t cap_mib, const std::string& command) const {
    const std::string line = "cd '" + folder.path() + "' && PATH='" UIKIT_PROGRAMS "':$PATH && { " +
                             command + "; } >answer 2>&1";
    return call(cap_mib, [&]() -> std::string {
        execl("/bin/sh", "sh", "-c", line.c_str(), nullptr);
        std::abort();
    });
}

std::string Capped::endless_file() const {
    std::string path = folder.path("endless");
    std::filesystem::create_symlink("/dev/zero", path);
    return path;
}

}  // namespace test
