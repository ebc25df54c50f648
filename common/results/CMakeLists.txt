pilab_library(results USES pilab_base)
target_link_libraries(pilab_results PRIVATE nlohmann_json::nlohmann_json)
