// libFuzzer harnesses for the parsers. FUZZ_TARGET chooses one; tests/fuzz/run builds and runs them.
// A parser may refuse its input with an `Error`. Anything else that it throws, and any crash, is a finding.
#include "engine/genome/genome.hpp"
#include "engine/model/built_in.hpp"
#include "engine/model/describe.hpp"
#include "engine/model/libsvm_format.hpp"
#include "engine/model/model_file.hpp"
#include "engine/model/scorer.hpp"
#include "engine/motif/matcher.hpp"
#include "engine/motif/motifs.hpp"
#include "io/envelope.hpp"
#include "io/fasta/header.hpp"
#include "io/sites/clusters.hpp"
#include "io/sites/uniprot.hpp"

#include <sys/mman.h>

namespace {

using namespace thiolscan;

std::string as_file(std::string_view bytes) {
    static const int file = ::memfd_create("input", 0);
    if (::ftruncate(file, 0) != 0 || ::pwrite(file, bytes.data(), bytes.size(), 0) != std::ssize(bytes))
        std::abort();
    return fmt::format("/proc/self/fd/{}", file);
}

const io::Proteins& protein() {
    static const io::Proteins one = [] {
        io::Proteins proteins;
        proteins.add("p", "MKIVSNASCTTNCLAPLAKWXC");
        return proteins;
    }();
    return one;
}

/// What is read, skipped or refused may not depend on where chunks are cut.
void fasta(std::string_view bytes) {
    const std::string path = as_file(bytes);
    const auto outcome = [&](std::size_t chunk_size) {
        std::string text;
        try {
            const io::Proteins proteins =
                io::read_fasta(path, {.skip_invalid = true, .chunk_size = chunk_size},
                               [&](std::string_view warning) { text += warning; });
            for (std::size_t i = 0; i < proteins.size(); ++i)
                text += fmt::format(">{} {} {}\n{}\n", proteins.id(i), io::accession_of(proteins.id(i)),
                                    io::parse_header(proteins.header(i)).description, proteins.sequence(i));
        } catch (const Error&) {
            text = "refused";
        }
        return text;
    };
    if (outcome(1 + bytes.size() % 13) != outcome(1 << 16))
        std::abort();
}

void tables(std::string_view bytes) {
    if (bytes.size() % 4 == 0)
        io::parse_clusters(bytes, "");
    io::parse_site_table(bytes, "", {});
}

void uniprot(std::string_view bytes) {
    const io::SiteOptions options{.feature = bytes.size() % 2 == 0 ? "DISULFID" : ""};
    io::is_gff(bytes) ? io::parse_uniprot_gff(bytes, "", options)
                      : io::parse_uniprot_flat_file(bytes, "", options);
}

void prosite(std::string_view bytes) {
    if (bytes.starts_with('!'))
        io::parse_prosite2go(bytes, "");
    const std::vector<Motif> motifs = motifs_of(io::parse_prosite(bytes, ""), "");
    Matcher(motifs).find(protein(), 0, protein().residues.size(), [](const MotifMatch&) {});
}

void annotation(std::string_view bytes) {
    const Genome genome(io::read_annotation(as_file(bytes)));
    for (const char* sequence : {"MC", "XCC"})
        (void)genome.place("p", sequence).codon(2);
}

/// The bytes are tried as a LIBSVM model, as a file, or as the contents of a file with a right checksum.
void models(std::string_view bytes) {
    Model model;
    if (bytes.starts_with("svm")) {
        model.predictor.features =
            FeatureSpace::raw(std::array{&encodings::composition, &encodings::pairs}, 9);
        model.predictor.machine = read_libsvm_model(bytes, "", model.predictor.features);
    } else {
        model = deserialise(bytes.starts_with("thiol") ? std::string(bytes)
                                                       : io::Envelope{"thiolscan-model", 1}.seal(bytes),
                            "");
    }
    describe(model);
    std::array<Site, kernels::sites_per_step + 1> sites{};
    for (std::size_t i = 0; i < sites.size(); ++i)
        sites[i] = site_at(protein(), 0, 5 * i);
    Workspace workspace;
    std::array<double, sites.size()> scores{};
    Scorer(model.predictor).score(sites, workspace, scores);
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const std::map<std::string_view, void (*)(std::string_view)> targets{
        {"fasta", fasta},     {"tables", tables},         {"uniprot", uniprot},
        {"prosite", prosite}, {"annotation", annotation}, {"models", models}};
    static const char* const name = std::getenv("FUZZ_TARGET");
    static const auto target = targets.at(name != nullptr ? name : "fasta");
    try {
        target({reinterpret_cast<const char*>(data), size});
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
