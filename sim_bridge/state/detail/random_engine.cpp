#include <sim_bridge/state/detail/random_engine.hpp>

#include <sim_bridge/state/fixed_text.hpp>

#include <locale>
#include <sstream>
#include <streambuf>
#include <string>

namespace sim_bridge::detail {
namespace {

/// Counts what is written, and copies it if there is somewhere to.
class CountingBuffer final : public std::streambuf {
public:
    explicit CountingBuffer(char* out) : out_(out) {}
    [[nodiscard]] std::size_t size() const noexcept { return size_; }

private:
    std::streamsize xsputn(const char* text, std::streamsize count) override {
        if (out_ != nullptr) std::copy_n(text, count, out_ + size_);
        size_ += static_cast<std::size_t>(count);
        return count;
    }
    int_type overflow(int_type next) override {
        const char one = traits_type::to_char_type(next);
        if (next != traits_type::eof()) xsputn(&one, 1);
        return traits_type::not_eof(next);
    }

    char* out_;
    std::size_t size_ = 0;
};

}  // namespace

std::size_t print_engine(char* out, uikit::CallbackRef<void(std::ostream&)> print) {
    CountingBuffer buffer(out);
    std::ostream stream(&buffer);
    stream.imbue(std::locale::classic());
    print(stream);
    return buffer.size();
}

bool scan_engine(std::string_view text, uikit::CallbackRef<void(std::istream&)> scan) {
    std::istringstream stream{std::string(text)};
    stream.imbue(std::locale::classic());
    scan(stream);
    char more = 0;
    return !stream.fail() && !(stream >> more);
}

std::vector<std::uint64_t> engine_words(std::string_view text) {
    std::vector<std::uint64_t> words;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find(' '), text.size());
        const auto word = parse_digits<std::uint64_t>(text.substr(0, end));
        if (!word) return {};
        words.push_back(*word);
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return words;
}

}  // namespace sim_bridge::detail
