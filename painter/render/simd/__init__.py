"""All of the code that emits LLVM IR. It turns plain Python functions of `Vector` into vector instructions."""
