#include <uikit/core/executor.hpp>
#include <uikit/core/parallel_for.hpp>

#include <cstdio>
#include <vector>

int main() {
    uikit::ThreadPool pool(3);  // or your own Executor, or uikit::inline_executor()
    std::vector<std::size_t> squares(10'000);

    uikit::ParallelFor loop;
    loop.start(pool, squares.size(), 256, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) squares[i] = i * i;
    });
    std::puts("this thread is free meanwhile");
    loop.wait();

    std::printf("%zu\n", squares.back());
}
