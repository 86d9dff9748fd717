// Calls a function on each line of `cases`, and writes one line for each to `answers`.
// The compiler is given EVERYBOARD_KIND (Rows, Moves or Engine) and EVERYBOARD_FUNCTION, and for a
// method EVERYBOARD_CLASS. With EVERYBOARD_PREDICATE, a number is a boolean.
// "everyboard-solution.h" includes the user's file.

#if __has_include(<bits/stdc++.h>)
#include <bits/stdc++.h>
#else
#include <algorithm>
#include <array>
#include <bitset>
#include <climits>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <numeric>
#include <queue>
#include <set>
#include <sstream>
#include <stack>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>
#endif
#include <cassert>

// All of this precedes the solution, whose macros may redefine any short name.
namespace everyboard {

inline std::string words(bool value) { return value ? "true" : "false"; }
inline std::string words(const std::string& value) { return '"' + value + '"'; }
inline std::string words(const char* value) { return words(std::string(value)); }
template <class Number>
std::string words(Number value) {
#ifdef EVERYBOARD_PREDICATE
    static_assert(!std::is_pointer<Number>::value, "the function must return bool");
    return words(static_cast<bool>(value));
#else
    return std::to_string(value);
#endif
}

inline std::vector<std::vector<int>> lists_of_numbers(const std::string& line) {
    std::vector<std::vector<int>> lists;
    for (const char* at = line.c_str(); *at; ++at) {
        if (at[1] < '0' || at[1] > '9' || (*at != '[' && *at != ',')) continue;
        if (*at == '[') lists.emplace_back();
        lists.back().push_back(std::atoi(at + 1));
    }
    return lists;
}

template <class Call>
struct Rows {
    static void answer(const std::string& line, std::string& out) {
        std::vector<std::string> rows;
        std::istringstream pieces(line);
        for (std::string row; getline(pieces, row, '"') && getline(pieces, row, '"');) {
            rows.push_back(row);
        }
        out = words(Call()(rows));
    }
};

template <class Call>
struct Moves {
    static void answer(const std::string& line, std::string& out) {
        auto moves = lists_of_numbers(line);
        out = words(Call()(moves));
    }
};

template <class Call>
struct Engine {
    static void answer(const std::string& line, std::string& out) {
        auto calls = lists_of_numbers(line);
        Call move(calls[0][0]);
        for (size_t turn = 1; turn < calls.size(); ++turn) {
            out += words(move(calls[turn][0], calls[turn][1], calls[turn][2])) + " ";
        }
    }
};

template <class Kind>
int serve() {
    std::ifstream cases("cases");
    std::ofstream answers("answers");
    for (std::string line; getline(cases, line);) {
        std::string out;
        try {
            Kind::answer(line, out);
        } catch (const std::exception& error) {
            out += std::string("error: ") + error.what() + "\tan exception";
        } catch (const char* message) {
            out += std::string("error: ") + message + "\ta string";
        }
        std::replace(out.begin(), out.end(), '\n', ' ');
        answers << out << std::endl;
    }
    return 0;
}

}  // namespace everyboard

using namespace std;

#define main everyboard_unused_main
#include "everyboard-solution.h"
#undef main

struct EveryboardCall {
#ifdef EVERYBOARD_CLASS
    // As on LeetCode, the object is on the heap.
    EVERYBOARD_CLASS* everyboard_object;
    template <class... Setup>
    explicit EveryboardCall(Setup... setup) : everyboard_object(new EVERYBOARD_CLASS(setup...)) {}
    ~EveryboardCall() { delete everyboard_object; }
#define EVERYBOARD_CALLEE everyboard_object->EVERYBOARD_FUNCTION
#else
#define EVERYBOARD_CALLEE EVERYBOARD_FUNCTION
#endif
    template <class... Arguments>
    auto operator()(Arguments&... arguments) {
        return EVERYBOARD_CALLEE(arguments...);
    }
};

signed main() { return everyboard::serve<everyboard::EVERYBOARD_KIND<EveryboardCall>>(); }
