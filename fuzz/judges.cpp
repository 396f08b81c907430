#include "cli/judge/judge_cases.hpp"
#include "harness.hpp"

using namespace gridhelm;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const Source source = fuzz::source_of(data, size);
    for (const auto open : {open_zoj3865, open_uva314}) {
        JudgeCases input;
        fuzz::attempt([&] {
            LineReader lines(source);
            for (const std::unique_ptr<JudgeReader> reader = open(lines); reader->next(input);) {
            }
        });
        for (const JudgeCase& one : input.cases) {
            const Map map = input.map_of(one);
            fuzz::require(open == open_uva314 || (!map.blocked(one.start) && !map.blocked(one.goal)));
        }
    }
    return 0;
}
