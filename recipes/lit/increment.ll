; The test states the property, and so needs no update when the schedule changes.
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1250 -amdgpu-expert-scheduling-mode < %s | waveproof check --assume llvm -

; Without its ALU waits, the same code must fail.
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1250 -amdgpu-expert-scheduling-mode < %s | grep -v s_wait_alu \
; RUN:   | not waveproof check --assume llvm - | FileCheck %s
; CHECK: error[VA-1]: `global_store_b32` may read

define amdgpu_kernel void @increment(ptr addrspace(1) %out, i32 %value) {
  %next = add i32 %value, 1
  store i32 %next, ptr addrspace(1) %out
  ret void
}
