#include <thiolscan.hpp>

#include <iomanip>
#include <iostream>

int main(int argc, char** argv) {
    const thiolscan::Scanner scanner("glutathione");
    for (const thiolscan::ScoredSite& site : scanner.score_all({argv + 1, argv + argc}))
        std::cout << site.position << '\t' << std::fixed << std::setprecision(4) << site.score << '\t'
                  << site.confidence << '\n';
}
