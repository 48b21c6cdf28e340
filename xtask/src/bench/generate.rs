//! Kernels of any size, with a wait missing here and there.

use std::fmt::Write;

const STEP_INSTRUCTIONS: usize = 10;
/// One step in this many lacks a wait.
const FAULT_PERIOD: usize = 100;

struct Kernel {
    text: String,
    steps: usize,
}

impl Kernel {
    fn new() -> Kernel {
        let text = ".text\n.globl generated\n.type generated,@function\ngenerated:\n\
                    \ts_setreg_imm32_b32 hwreg(HW_REG_WAVE_SCHED_MODE, 0, 2), 2\n";
        Kernel { text: text.into(), steps: 0 }
    }

    /// Loads, computes and stores, in registers that rotate.
    fn step(&mut self) {
        let first = 8 + self.steps % 60 * 4;
        let [a, b, c, d] = [first, first + 1, first + 2, first + 3];
        self.steps += 1;
        let wait = if self.steps.is_multiple_of(FAULT_PERIOD) {
            "s_nop 0"
        } else {
            "s_wait_alu depctr_va_vdst(0)"
        };
        let _ = write!(
            self.text,
            "\tglobal_load_b32 v{a}, v0, s[0:1] offset:{first}\n\tds_load_b32 v{b}, v1\n\ts_add_co_i32 s8, s8, 4\n\
             \ts_wait_loadcnt_dscnt 0x0\n\tv_mul_f32_e32 v{c}, v{a}, v{b}\n\tv_fma_f32 v{d}, v{c}, v{a}, v{b}\n\
             \ts_cmp_lt_u32 s8, s9\n\t{wait}\n\tds_store_b32 v1, v{d} offset:{first}\n\ts_wait_dscnt 0x0\n"
        );
    }

    /// `depth` loops inside each other, which are twice as many blocks.
    fn nest(&mut self, depth: usize, steps_in_block: usize) {
        let id = self.steps;
        for level in 0..depth {
            let _ = writeln!(self.text, ".L{id}_{level}:");
            (0..steps_in_block).for_each(|_| self.step());
        }
        for level in (0..depth).rev() {
            let _ = writeln!(self.text, "\ts_cbranch_scc1 .L{id}_{level}");
            (0..steps_in_block).for_each(|_| self.step());
        }
    }

    fn finish(self) -> String {
        self.text + "\ts_endpgm\n"
    }
}

/// About this many instructions, in one loop after another.
pub fn long(instructions: usize) -> String {
    let mut kernel = Kernel::new();
    while kernel.steps * STEP_INSTRUCTIONS < instructions {
        kernel.nest(1, 25);
    }
    kernel.finish()
}

/// About this many blocks, in nests of `depth` loops.
pub fn nested(blocks: usize, depth: usize) -> String {
    let mut kernel = Kernel::new();
    (0..blocks / (2 * depth)).for_each(|_| kernel.nest(depth, 1));
    kernel.finish()
}

/// About this many instructions, written with symbols, a macro and a repetition.
pub fn with_macros(instructions: usize) -> String {
    let repetitions = instructions / 5;
    let body = format!(
        ".set vgprData, 8\n.macro SCALE index:req\n\
         \tds_load_b32 v[vgprData+\\index], v1 offset:4*\\index // fetch\n\ts_wait_dscnt 0\n\
         \tv_mul_f32 v[vgprData+\\index], v2, v[vgprData+\\index]\n\ts_wait_alu depctr_va_vdst(0)\n\
         \tds_store_b32 v1, v[vgprData+\\index] offset:4*\\index\n.endm\n\
         .set step, 0\n.rept {repetitions}\nSCALE (step&63)\n.set step, step+1\n.endr\n"
    );
    Kernel { text: Kernel::new().text + &body, steps: 0 }.finish()
}
