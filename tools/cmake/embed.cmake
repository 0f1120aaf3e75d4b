# Compiles FILE into TARGET as `std::string_view thiolscan::embedded::NAME()`.
function(embed target name file)
    set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.cpp)
    file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include <string_view>
asm(".pushsection .rodata\n"
    "thiolscan_@name@_begin: .incbin \"@file@\"\n"
    "thiolscan_@name@_end:\n"
    ".popsection");
extern "C" __attribute__((visibility("hidden"))) const char thiolscan_@name@_begin[], thiolscan_@name@_end[];
namespace thiolscan::embedded {
std::string_view @name@() { return {thiolscan_@name@_begin, thiolscan_@name@_end}; }
}
]])
    set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS ${file})
    target_sources(${target} PRIVATE ${source})
endfunction()
