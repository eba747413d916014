"""All of the code that emits LLVM IR. It turns a medium's plain Python into vector instructions."""
