# Finds the libraries. tools/setup.sh installs them on Debian 12.
find_package(TBB REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)

# Makes the target system::NAME for a library that comes without a CMake package.
function(find_plain_library name header)
    find_path(${name}_INCLUDE_DIR ${header} REQUIRED)
    find_library(${name}_LIBRARY ${name} REQUIRED)
    add_library(system::${name} UNKNOWN IMPORTED)
    set_target_properties(system::${name} PROPERTIES
        IMPORTED_LOCATION ${${name}_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${${name}_INCLUDE_DIR})
endfunction()

find_plain_library(bz2 bzlib.h)
find_plain_library(csv csv.h)
find_plain_library(freesasa freesasa.h)
find_plain_library(isal isa-l/igzip_lib.h)
find_plain_library(lzma lzma.h)
find_plain_library(svm libsvm/svm.h)
find_plain_library(xxhash xxhash.h)
find_plain_library(zstd zstd.h)

find_path(boost_INCLUDE_DIR boost/math/distributions/fisher_f.hpp REQUIRED)
find_path(gemmi_INCLUDE_DIR gemmi/model.hpp REQUIRED)
find_path(hwy_INCLUDE_DIR hwy/highway.h REQUIRED)
find_path(xgboost_INCLUDE_DIR xgboost/c_api.h REQUIRED)

# seqan3 is used as headers alone: its own package would switch on its decompression.
find_path(seqan3_INCLUDE_DIR seqan3/version.hpp REQUIRED)
find_path(sdsl_INCLUDE_DIR sdsl/version.hpp REQUIRED
    HINTS ${seqan3_INCLUDE_DIR}/seqan3/submodules/sdsl-lite/include)
