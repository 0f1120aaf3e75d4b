#include "engine/model/libsvm_format.hpp"

#include "io/error.hpp"
#include "io/text.hpp"

#include <fmt/compile.h>

#include <bit>
#include <cmath>

namespace thiolscan {
namespace {

template <class Real>
char* write_value(std::size_t column, Real value, char* out) {
    return fmt::format_to(out, FMT_COMPILE(" {}:{}"), column + 1, value);
}

/// A feature takes few values, and printing one costs ten times as much as copying it.
void add_feature(std::size_t column, float value, io::Buffer& out) {
    struct Printed {
        std::uint64_t key = 0;
        std::uint8_t size = 0;
        std::array<char, 23> text{};
    };
    constexpr int bits = 13;
    thread_local std::vector<Printed> recent(1 << bits);
    const std::uint64_t key = std::uint64_t{column} << 32 | std::bit_cast<std::uint32_t>(value);
    Printed& printed = recent[key * 0x9E3779B97F4A7C15 >> (64 - bits)];
    if (printed.key != key || printed.size == 0) {
        std::array<char, 64> text{};
        printed = {key, static_cast<std::uint8_t>(write_value(column, value, text.data()) - text.data())};
        if (printed.size > printed.text.size())
            return out.add({text.data(), std::exchange(printed.size, 0)});
        std::copy_n(text.begin(), printed.text.size(), printed.text.begin());
    }
    char* const next = out.extend(printed.text.size()).data();
    std::ranges::copy(printed.text, next);
    out.end_at(next + printed.size);
}

class ModelReader {
public:
    ModelReader(std::string_view text, const std::string& path) : text_(text), path_(path) {}

    kernels::Machine read(const FeatureSpace& features) {
        if (!text_.ends_with('\n') && text_.starts_with("svm_type"))
            fail("{}: the LIBSVM model is truncated: its last line has no end", path_);
        read_header();
        const std::string_view type = field("svm_type", 1)[0];
        if ((type != "c_svc" && type != "nu_svc") || field("nr_class", 1)[0] != "2")
            fail("{}: only a two-class c_svc or nu_svc model can be imported", path_);
        kernels::Machine machine{.kernel = read_kernel(), .vectors = features.no_rows()};
        const auto labels = field("label", 2);
        const double sign = number(labels[0]) > number(labels[1]) ? 1 : -1;
        machine.rho = sign * number(field("rho", 1)[0]);
        for (std::vector<std::string_view> words; next_line(words);) {
            machine.coefficients.push_back(sign * number(words[0]));
            machine.vectors.append(read_vector(std::span(words).subspan(1), machine.vectors.width()));
        }
        if (const double stated = number(field("total_sv", 1)[0]);
            stated != static_cast<double>(machine.vectors.size()))
            fail("{}: the LIBSVM model is truncated or altered: it has {} of {} support vectors", path_,
                 machine.vectors.size(), stated);
        return machine;
    }

private:
    bool next_line(std::vector<std::string_view>& words) {
        for (words.clear(); words.empty() && !text_.empty(); ++line_)
            words = io::split_words(io::take_line(text_));
        return !words.empty();
    }

    void read_header() {
        for (std::vector<std::string_view> words; next_line(words) && words[0] != "SV";) {
            if (header_.empty() && words[0] != "svm_type")
                fail("{}:{}: not a LIBSVM model, which starts with svm_type", path_, line_);
            header_[words[0]] = {words.begin() + 1, words.end()};
        }
    }

    [[nodiscard]] std::span<const std::string_view> field(std::string_view key, std::size_t count) const {
        const auto found = header_.find(key);
        if (found == header_.end() || found->second.size() != count)
            fail("{}: the LIBSVM model lacks a line '{}' with {} value(s)", path_, key, count);
        return found->second;
    }

    [[nodiscard]] double number(std::string_view word) const {
        const auto value = io::parse_number<double>(word);
        if (!value || !std::isfinite(*value))
            fail("{}:{}: '{}' is not a number", path_, line_, io::excerpt(word));
        return *value;
    }

    [[nodiscard]] kernels::Kernel read_kernel() const {
        const std::string_view name = field("kernel_type", 1)[0];
        const auto found = std::ranges::find(kernel_names, name);
        if (found == kernel_names.end())
            fail("{}: the kernel '{}' is not one of linear, polynomial and rbf", path_, io::excerpt(name));
        kernels::Kernel kernel{.type = static_cast<KernelType>(found - kernel_names.begin())};
        if (kernel.type != KernelType::linear)
            kernel.gamma = number(field("gamma", 1)[0]);
        if (kernel.type == KernelType::polynomial) {
            kernel.coef0 = number(field("coef0", 1)[0]);
            kernel.degree = io::parse_number<int>(field("degree", 1)[0]).value_or(-1);
        }
        if (!kernel.valid())
            fail("{}: gamma must be positive, and the degree from 0 to {}", path_,
                 kernels::Kernel::largest_degree);
        return kernel;
    }

    [[nodiscard]] std::vector<double> read_vector(std::span<const std::string_view> words,
                                                  std::size_t width) const {
        std::vector<double> values(width);
        for (const std::string_view word : words) {
            const std::size_t colon = word.find(':');
            const std::size_t index = io::parse_number<std::size_t>(word.substr(0, colon)).value_or(0);
            if (colon == std::string_view::npos || index == 0 || index > width)
                fail("{}:{}: '{}' is not INDEX:VALUE with an index from 1 to {}; was the model trained on "
                     "these features?",
                     path_, line_, io::excerpt(word), width);
            values[index - 1] = number(word.substr(colon + 1));
        }
        return values;
    }

    std::string_view text_;
    const std::string& path_;
    std::size_t line_ = 0;
    std::map<std::string_view, std::vector<std::string_view>> header_;
};

} // namespace

void write_libsvm_features(const Rows& rows, std::size_t row, io::Buffer& out) {
    rows.for_each(row, [&](std::size_t column, double value) {
        if (value != 0)
            add_feature(column, static_cast<float>(value), out);
    });
    out.push_back('\n');
}

std::string write_libsvm_model(const kernels::Machine& machine) {
    const kernels::Kernel& kernel = machine.kernel;
    const auto positives =
        std::ranges::count_if(machine.coefficients, [](double value) { return value > 0; });
    io::Buffer out;
    out.print("svm_type c_svc\nkernel_type {}\n", kernel_names.at(static_cast<std::size_t>(kernel.type)));
    if (kernel.type == KernelType::polynomial)
        out.print("degree {}\ncoef0 {}\n", kernel.degree, kernel.coef0);
    if (kernel.type != KernelType::linear)
        out.print("gamma {}\n", kernel.gamma);
    out.print("nr_class 2\ntotal_sv {}\nrho {}\nlabel 1 -1\nnr_sv {} {}\nSV\n", machine.coefficients.size(),
              machine.rho, positives, std::ssize(machine.coefficients) - positives);
    for (const bool positive : {true, false}) {
        for (std::size_t i = 0; i < machine.coefficients.size(); ++i) {
            if ((machine.coefficients[i] > 0) == positive) {
                out.print("{}", machine.coefficients[i]);
                machine.vectors.for_each(i, [&](std::size_t column, double value) {
                    if (value != 0)
                        out.end_at(write_value(column, value, out.extend(48).data()));
                });
                out.push_back('\n');
            }
        }
    }
    return std::string(out.view());
}

kernels::Machine read_libsvm_model(std::string_view text, const std::string& path,
                                   const FeatureSpace& features) {
    return ModelReader(text, path).read(features);
}

} // namespace thiolscan
