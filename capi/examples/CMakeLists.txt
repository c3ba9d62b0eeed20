# cmake -S capi/examples -B build -DLLVM_DIR="$(llvm-config-22 --cmakedir)" && cmake --build build
cmake_minimum_required(VERSION 3.20)
project(examples C CXX)

find_package(llvm-spirv-rs 0.1 REQUIRED)
add_executable(round_trip round_trip.c)
target_link_libraries(round_trip llvm-spirv-rs::shared)

add_executable(round_trip_static round_trip.c)
target_link_libraries(round_trip_static llvm-spirv-rs::static)

find_package(LLVM REQUIRED CONFIG)
add_executable(both_ways both_ways.cpp)
target_compile_features(both_ways PRIVATE cxx_std_17)
target_include_directories(both_ways SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(both_ways llvm-spirv-rs::LLVMSPIRVLib LLVM)
