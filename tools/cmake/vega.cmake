# Debian ships Vega as separate modules. This joins those that the reports use into one script.
function(bundle_vega output)
    find_path(vega_DIR vega-view.min.js REQUIRED
        PATHS /usr/share/javascript/vega /usr/local/share/javascript/vega)
    set(script [[
const vega = (() => {
const modules = {};
const load = (name, source) => source(Object.assign(
    (needs, build) => build(...needs.map((need) => need === "exports" ? (modules[name] = {}) : modules[need])),
    { amd: true }));
]])
    foreach(module util canvas time format loader statistics dataflow transforms scale scenegraph
            view-transforms encode expression selection functions runtime view event-selector parser)
        file(READ ${vega_DIR}/vega-${module}.min.js source)
        string(REGEX REPLACE "//# sourceMappingURL=[^\n]*" "" source "${source}")
        string(REGEX REPLACE "^selection$" "selections" name ${module})
        string(APPEND script "load(\"vega-${name}\", (define) => {${source}\n});\n")
    endforeach()
    string(APPEND script [[
Object.assign(modules["vega-dataflow"].transforms,
    modules["vega-transforms"], modules["vega-view-transforms"], modules["vega-encode"]);
return { View: modules["vega-view"].View, parse: modules["vega-parser"].parse };
})();
]])
    file(WRITE ${output}.new "${script}")
    file(COPY_FILE ${output}.new ${output} ONLY_IF_DIFFERENT)
endfunction()
