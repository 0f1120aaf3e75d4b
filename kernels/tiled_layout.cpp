// Decides whether a machine suits the kernel of tiled.hpp, and lays it out for that.
#include "kernels/tiled.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

namespace thiolscan::kernels {
namespace {

constexpr double largest_short = 32767;
constexpr double rounding = 1e-7; ///< the relative error of a few steps in single precision
constexpr double tolerance = 4e-5;

template <class Value, class Real>
class Layout {
public:
    using Model = Tiled<Value, Real>;

    Layout(const Machine& machine, std::span<const DenseColumn> dense)
        : machine_(machine), dense_(dense), rbf_(machine.kernel.type == KernelType::rbf),
          gamma_(machine.kernel.gamma), raw_(machine.vectors), columns_(dense.size()), norms_(raw_.size()),
          pulls_(raw_.size()), base_(machine.kernel.coef0) {}

    std::optional<Model> run() && {
        if (raw_.size() == 0 || !centre() || (Model::integer && !words_are_counts()))
            return {};
        std::vector<double> sorted = norms_;
        std::ranges::sort(sorted);
        const double longest = std::max(sorted.back(), 1.0);
        // Each factor must fit in 16 bits, and the product in 32.
        double reach =
            Model::integer ? std::min(largest_short / scale_steps, largest_short / longest) : 100 * longest;
        if (reach < longest)
            return {};
        for (; !(error(reach) < tolerance); reach *= 0.9)
            if (rbf_ || reach < std::max(sorted[sorted.size() * 9 / 10], longest / 100))
                return {};

        Model out{.exact = {machine_, dense_},
                  .columns = columns_,
                  .slope = rbf_ ? 2 * gamma_ * std::numbers::log2e : gamma_,
                  .largest_norm = reach * reach,
                  .constant = -machine_.rho};
        if (!rbf_)
            expand_polynomial(out);
        for (std::size_t first = 0; first < raw_.size(); first += Model::block_size)
            out.blocks.push_back(block(first, std::min(Model::block_size, raw_.size() - first), out.slope));
        return out;
    }

private:
    double& raw(std::size_t vector, std::size_t column) {
        return raw_.dense[vector * raw_.dense_width + column];
    }

    /// Turns the dense values back into raw ones, measured from their mean, since rounding errors grow with
    /// the distance from the origin. False if they do not suit `Value`.
    bool centre() {
        for (std::size_t j = 0; j < columns_.size(); ++j) {
            const DenseColumn& column = dense_[j];
            const double factor = column.scale * (Model::integer ? scale_steps : 1);
            if (!(std::abs(std::log10(std::abs(column.scale))) < 6) ||
                (Model::integer && (column.real || factor != std::round(factor))))
                return false;
            double mean = 0;
            for (std::size_t i = 0; i < raw_.size(); ++i) {
                double& value = raw(i, j);
                const double unscaled = value / column.scale + column.offset;
                const double count = std::clamp(std::round(unscaled), 0.0, 255.0);
                // Imported vectors have been through single precision.
                if (Model::integer &&
                    !(std::abs((count - unscaled) * column.scale) <= rounding * (1 + std::abs(value))))
                    return false;
                value = Model::integer ? count : unscaled;
                mean += value / static_cast<double>(raw_.size());
            }
            const double origin = Model::integer ? std::round(mean) : mean;
            const double weight = column.scale * column.scale;
            const double pull = rbf_ ? 0 : (origin - column.offset) * weight;
            columns_[j] = {origin, factor, weight, pull};
            base_ += gamma_ * pull * (origin - column.offset);
            origin_norm_ += pull * (origin - column.offset);
            for (std::size_t i = 0; i < raw_.size(); ++i)
                pulls_[i] += pull * (raw(i, j) -= origin);
        }
        for (std::size_t i = 0; i < raw_.size(); ++i)
            norms_[i] = std::sqrt(squared_norm(i));
        return std::isfinite(std::accumulate(norms_.begin(), norms_.end(), 0.0));
    }

    [[nodiscard]] double squared_norm(std::size_t vector) const {
        double sum = 0;
        raw_.for_each(vector, [&](std::size_t j, double value) {
            sum += value * value * (j < columns_.size() ? columns_[j].weight : 1);
        });
        return sum;
    }

    [[nodiscard]] bool words_are_counts() const {
        for (std::size_t i = 0; i < raw_.size(); ++i) {
            double norm = 0;
            for (const Rows::Entry& entry : raw_.sparse_of(i))
                norm += entry.is_count() ? entry.value * entry.value : INFINITY;
            if (norm > Model::largest_word_norm)
                return false;
        }
        return true;
    }

    /// What rounding may change in a score. The errors of the terms add like a random walk, but equal vectors
    /// err alike, so a share of their plain sum counts too.
    [[nodiscard]] double error(double reach) const {
        const int degree = machine_.kernel.degree;
        double squares = 0;
        double sum = 0;
        for (std::size_t i = 0; i < raw_.size(); ++i) {
            // A site cannot point along all the vectors at once, so they count at a cosine of a half.
            const double y =
                gamma_ * (reach * (norms_[i] / 2 + std::sqrt(origin_norm_)) + std::abs(pulls_[i]));
            const double size = rbf_ ? 1 + 2 * gamma_ * norms_[i] * norms_[i]
                                     : degree * y * std::pow(y + std::abs(base_), degree - 1);
            squares += std::pow(machine_.coefficients[i] * size, 2);
            sum += std::abs(machine_.coefficients[i] * size);
        }
        return (std::is_same_v<Real, float> ? rounding : 1e-12) * (std::sqrt(squares) + sum / 200);
    }

    /// (y + base)^degree by powers of y. The constant, which is most of each term, stays in double precision.
    void expand_polynomial(Model& out) const {
        const int degree = machine_.kernel.degree;
        double factor = 1;
        for (int power = degree; power > 0; --power) {
            out.powers.push_back(static_cast<Real>(factor));
            factor *= base_ * power / (degree - power + 1);
        }
        out.constant +=
            factor * std::accumulate(machine_.coefficients.begin(), machine_.coefficients.end(), 0.0);
    }

    typename Model::Block block(std::size_t first, std::size_t count, double slope) {
        constexpr std::size_t panel = Model::panel;
        constexpr std::size_t per_slot = Model::per_slot;
        const std::size_t slots = Model::slots(columns_.size());
        typename Model::Block out;
        out.terms.resize(round_up(count, panel));
        out.weights = out.terms;
        out.dense.resize(out.terms.size() * slots * per_slot + panel * per_slot); // never empty
        out.row_of.resize(raw_.sparse_width);
        out.word_values.resize(Model::block_size);
        for (std::size_t i = 0; i < count; ++i) {
            out.terms[i] =
                static_cast<Real>(slope * (rbf_ ? squared_norm(first + i) / -2 : pulls_[first + i]));
            // Most coefficients are equal and would round alike, so each makes up for the one before.
            unrounded_ += machine_.coefficients[first + i];
            out.weights[i] = static_cast<Real>(unrounded_);
            unrounded_ -= out.weights[i];
            for (std::size_t j = 0; j < columns_.size(); ++j)
                out.dense[((i / panel * slots + j / per_slot) * panel + i % panel) * per_slot +
                          j % per_slot] = static_cast<Value>(raw(first + i, j) * columns_[j].factor);
            for (const Rows::Entry& entry : raw_.sparse_of(first + i)) {
                std::uint16_t& row = out.row_of[entry.column];
                if (row == 0) {
                    row = static_cast<std::uint16_t>(out.word_values.size() / Model::block_size);
                    out.word_values.resize(out.word_values.size() + Model::block_size);
                }
                out.word_values[row * Model::block_size + i] =
                    static_cast<typename Model::WordValue>(entry.value);
            }
        }
        out.word_values.shrink_to_fit();
        return out;
    }

    const Machine& machine_;
    std::span<const DenseColumn> dense_;
    bool rbf_;
    double gamma_;
    Rows raw_;
    std::vector<typename Model::Column> columns_;
    std::vector<double> norms_, pulls_; ///< by vector
    double base_;
    double origin_norm_ = 0; ///< squared
    double unrounded_ = 0;
};

} // namespace

template <class V, class R>
std::optional<Tiled<V, R>> Tiled<V, R>::compile(const Machine& machine, std::span<const DenseColumn> dense) {
    const Kernel& kernel = machine.kernel;
    if (kernel.type == KernelType::linear || !(std::abs(std::log10(kernel.gamma)) < 12) ||
        (kernel.type == KernelType::polynomial && (kernel.degree < 1 || kernel.degree > 6)))
        return {};
    return Layout<Value, Real>(machine, dense).run();
}

template auto Tiled<std::int16_t, float>::compile(const Machine&, std::span<const DenseColumn>)
    -> std::optional<Tiled>;
template auto Tiled<std::int16_t, double>::compile(const Machine&, std::span<const DenseColumn>)
    -> std::optional<Tiled>;
template auto Tiled<float, float>::compile(const Machine&, std::span<const DenseColumn>)
    -> std::optional<Tiled>;

} // namespace thiolscan::kernels
