# find_package(kempe) gives the target kempe::kempe.
include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(TBB)
include(${CMAKE_CURRENT_LIST_DIR}/Z3.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/kempeTargets.cmake)
