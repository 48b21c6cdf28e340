//! One wave, in which every instruction completes before the next starts.
//!
//! It runs until an [`Event`]: something whose order matters to the world outside. What it does to
//! memory in between goes to a log.

mod access;
mod alu;
mod control;
mod lanes;
mod memory;
mod registers;

use std::collections::BTreeMap;
use std::ops::Range;

use waveproof_ir::{FunctionKind, InstId};
use waveproof_isa::names::hwreg_fields;
use waveproof_isa::{HWREG_MODE, Part, Reg, Traits};

pub use access::{Deed, DeedKind, Logged};
pub use memory::{Location, Space};
pub use registers::{Registers, lanes_of};

use crate::Place;
use crate::code::{CODE_END, Code};
use crate::convention::STACK_POINTER;
use crate::decode::operand::Arg;
use crate::decode::{Op, Work};
use crate::hash::mix;
use crate::start::Start;

/// The scratch addresses that a callable function and its callees own. The stack grows upwards.
const STACK: Range<u64> = 0x0123_0000..0x0133_0000;
/// Bits 29:25 of `ttmp8` number the wave within its workgroup.
const WAVE_ID: Reg = Reg(Reg::TTMP0.0 + 8);
/// The bits of MODE that floating-point results depend on: rounding, denormals and overflow.
const FLOAT_MODE: u32 = 0x80_00ff;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A barrier, message, cache operation or tensor copy, with the register, lane and value of each
    /// word that it reads.
    Signal {
        key: u64,
        scope: u8,
        values: Vec<(Option<Reg>, u8, u32)>,
    },
    /// A call that leaves the program. Follow it with [`Machine::finish_call`].
    Call {
        address: u64,
        is_tail: bool,
    },
    Return,
    Exit,
    RunOut,
    NotUnderstood,
}

#[derive(Clone, Copy)]
struct Position {
    function: usize,
    inst: Option<InstId>,
}

pub struct Machine<'a> {
    pub code: &'a Code<'a>,
    start: &'a Start<'a>,
    ops: &'a [Op],
    position: Position,
    callers: Vec<Position>,
    is_kernel: bool,
    pub registers: Registers,
    mode: u32,
    memory: memory::Memory,
    /// How often the scalar cache has been invalidated.
    invalidations: u64,
    /// How many values have come from outside.
    inputs: u64,
    /// What was done to memory that others can see, since the log was last cleared.
    pub log: Vec<Logged>,
    /// The same for the stack, which only a callee can see. It is kept if there may be one.
    pub stack_log: Option<Vec<Logged>>,
    /// The buffer descriptors used, by base address and other bits, each with its first user.
    pub buffers: BTreeMap<(u64, u128), Place>,
    /// The instruction that ran last.
    pub place: Place,
    /// How many instructions have run.
    pub steps: u64,
    /// The statements that ran with some lane on, and so were put to the test.
    pub tested: Vec<waveproof_ir::StatementId>,
    /// Whether any result so far came from an uninterpreted function.
    pub is_approximate: bool,
}

impl<'a> Machine<'a> {
    /// `vgprs` must be the same for machines that are to be compared.
    pub fn new(
        code: &'a Code<'a>,
        index: usize,
        start: &'a Start<'a>,
        vgprs: usize,
    ) -> Machine<'a> {
        let function = &code.program.functions[index];
        let is_kernel = function.kind == FunctionKind::Kernel;
        // Symbols lie ahead in some runs and behind in others, as a long branch has an arm for each.
        let mut registers = Registers::new(start, vgprs, start.choice(11) % 2 * CODE_END);
        let first = start.first_work_item();
        registers.set_scalar(WAVE_ID, (first / 32 % 32) << 25);
        let is_launched = code.is_declared_kernel(function);
        registers.set_scalar(Reg::EXEC_LO, start.exec(is_launched));
        if is_launched {
            registers.set_lanes(Reg::vgpr(0), Part::Whole, u32::MAX, |lane| first + lane as u32);
        } else if !is_kernel {
            registers.set_scalar(STACK_POINTER, STACK.start as u32);
        }
        Machine {
            code,
            start,
            ops: code.ops(index),
            position: Position { function: index, inst: Some(0) },
            callers: Vec::new(),
            is_kernel,
            registers,
            mode: start.choice(12) as u32 & FLOAT_MODE,
            memory: Default::default(),
            invalidations: 0,
            inputs: 0,
            log: Vec::new(),
            stack_log: function.traits.contains(Traits::CALL).then(Vec::new),
            buffers: BTreeMap::new(),
            place: Place::from(&function.insts[0]),
            steps: 0,
            tested: Vec::new(),
            is_approximate: false,
        }
    }

    /// The operation that runs next.
    pub fn next_op(&self) -> Option<&'a Op> {
        self.position.inst.map(|inst| &self.ops[inst as usize])
    }

    /// Runs until the next event, or gives `None` once `limit` instructions have run in all.
    pub fn run(&mut self, limit: u64) -> Option<Event> {
        while self.steps < limit {
            if let Some(event) = self.step() {
                return Some(event);
            }
        }
        None
    }

    /// Runs one instruction.
    #[inline]
    pub fn step(&mut self) -> Option<Event> {
        let Some(op) = self.next_op() else { return Some(Event::NotUnderstood) };
        (self.place, self.position.inst) = (op.place, op.next);
        self.steps += 1;
        let has_lanes = self.registers.exec() != 0;
        let (mut is_tested, mut event) = (true, None);
        match &op.work {
            Work::Nothing => {}
            Work::Scalar { result, sources } => self.scalar(op.opcode, result.as_ref(), sources),
            Work::OpaqueScalar { key, result, sources } => {
                self.opaque_scalar(*key, result.as_ref(), sources)
            }
            Work::Lanewise(alu) => {
                is_tested = has_lanes;
                let computed = self.compute(alu);
                self.commit(alu, &computed);
            }
            Work::Dual(pair) => {
                is_tested = has_lanes;
                let computed = [self.compute(&pair[0]), self.compute(&pair[1])];
                pair.iter().zip(&computed).for_each(|(alu, computed)| self.commit(alu, computed));
            }
            Work::Exchange { args, control } => {
                is_tested = has_lanes;
                self.exchange(op.opcode, args, *control);
            }
            Work::CrossLane { key, result, sources, ignores_exec } => {
                let lanes = if *ignores_exec { u32::MAX } else { self.registers.exec() };
                is_tested = lanes != 0;
                self.cross_lane(*key, result, sources, lanes);
            }
            Work::Access(access) => is_tested = self.access(access),
            Work::ScalarLoad(load) => self.scalar_load(load),
            Work::ProgramCounter { result, address } => {
                self.registers
                    .set_uniform(result, address.unwrap_or(self.registers.program_counter));
            }
            Work::Hardware { field, arg } => self.hardware_register(*field, arg),
            Work::Signal { key, scope, sources, results } => {
                event = self.signal(op, *key, *scope, sources, results);
                is_tested = event.is_some();
            }
            Work::Control(control) => event = self.control(op, control),
            Work::NotUnderstood => return Some(Event::NotUnderstood),
        }
        if is_tested {
            self.tested.push(op.place.statement);
        }
        event
    }

    fn go(&mut self, position: Position) {
        self.position = position;
        self.ops = self.code.ops(position.function);
    }

    pub fn float_mode(&self) -> u32 {
        self.mode & FLOAT_MODE
    }

    /// The uninterpreted function that `key` names, under the mode in force.
    fn uninterpreted(&mut self, key: u64) -> u64 {
        self.is_approximate = true;
        mix(key, self.float_mode().into())
    }

    /// A key for a value from outside, which two machines that have agreed so far share.
    fn next_input(&mut self) -> u64 {
        self.inputs += 1;
        mix(1, self.inputs)
    }

    /// Only MODE is written here: a write to any other register is a signal.
    fn hardware_register(&mut self, field: u16, arg: &Arg) {
        let (id, offset, size) = hwreg_fields(field.into());
        let mask = u32::MAX >> (32 - size);
        if arg.is_written {
            let value =
                if id == HWREG_MODE { self.mode >> offset } else { self.start.input(field.into()) };
            self.registers.set_uniform(arg, (value & mask).into());
        } else {
            self.mode = self.mode & !(mask << offset)
                | (self.registers.uniform(arg) as u32 & mask) << offset;
        }
    }
}
