#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "formats/text/file_io.hpp"
#include "formats/text/text.hpp"

namespace gridhelm {

namespace limits {
inline constexpr std::size_t line_bytes = 64 << 20;
}

/// UTF-8 text a line at a time, in memory that does not grow with the file. Lines end in LF, CRLF or, throughout, CR.
class LineReader {
public:
    explicit LineReader(Source source);
    explicit LineReader(const std::string& path);

    /// False at the end. `line` lacks its line end, and is valid until the reader is next used.
    bool next(std::string_view& line) {
        std::size_t end = unread_.find(line_end_);
        if (end == std::string_view::npos) {
            end = read_to_line_end();
            if (unread_.empty()) return false;
        }
        line = {unread_.data(), end};
        unread_.remove_prefix(end < unread_.size() ? end + 1 : end);
        while (line.ends_with('\r')) line.remove_suffix(1);
        ++line_number_;
        if (!is_all_ascii_) require_utf8({name(), line}, line_number_);
        return true;
    }
    /// The next line that is not blank, trimmed.
    bool next_filled(std::string_view& line);

    /// What is still unread, and so not yet checked for UTF-8: at least `bytes` of it, where there is that much.
    std::string_view peek(std::size_t bytes);
    /// All that is still unread.
    std::string_view rest() { return peek(std::string_view::npos); }
    /// Whether next_filled() would return without waiting for a terminal or a pipe.
    bool ready() const;

    std::string_view name() const { return file_ ? file_->name() : name_; }
    /// Of the line last read.
    std::int64_t line_number() const { return line_number_; }
    /// In bytes; 0 where it is not known.
    std::size_t size() const { return size_; }
    std::size_t bytes_read() const { return bytes_fetched_ - unread_.size(); }

    [[noreturn]] void fail(std::string_view message) const { fail_at(name(), line_number_, message); }

private:
    void begin();
    bool fetch(std::size_t least_capacity = 0);
    std::size_t read_to_line_end();

    std::optional<InputFile> file_;
    std::string_view name_;
    std::unique_ptr<char[]> buffer_;
    std::size_t capacity_ = 0;
    std::string_view unread_;
    std::size_t size_ = 0;
    std::size_t bytes_fetched_ = 0;
    std::int64_t line_number_ = 0;
    char line_end_ = '\n';
    bool exhausted_ = false;
    bool is_all_ascii_ = true;  // Of all that was fetched so far.
};

}  // namespace gridhelm
