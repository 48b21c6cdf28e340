//! Builds one random function: its control flow, modes and registers.

use rand::RngExt;
use rand::seq::IndexedRandom;
use smallvec::SmallVec;
use waveproof_ir::{Listing, SymbolKind};
use waveproof_isa::{
    AluField, Counter, HWREG_MODE, HWREG_SCHED_MODE, Instruction, Opcode, Operand, Part, Reg,
    RegOperand, Relocation, Traits, Usage, Wait, bind, op,
};

use super::catalog::Family;
use super::{FUNCTION, Feature, Generator, Random};

/// Scalar registers from here on have a job, and are not drawn.
const FIXED_SGPRS: u16 = 30;
const RETURN_ADDRESS: u16 = 30;
const SUBROUTINE_RETURN_ADDRESS: u16 = 32;
const CALL_TARGET: u16 = 34;
/// `MSG_DEALLOC_VGPRS`.
const FREE_VGPRS: i64 = 3;
/// A run reads VGPRs from here, and writes those above them, so that it conflicts with nothing.
const RUN_VGPRS: u16 = 64;

/// What comes next in a body.
#[derive(Clone, Copy)]
enum Piece {
    If,
    Diamond,
    Loop,
    Jump,
    Call,
    Banked,
    ModeSwitch,
    Wait,
    Run,
}

/// Each piece, the feature that allows it, and one in how many programs has it.
const PIECES: [(Piece, Feature, u32); 10] = [
    (Piece::If, Feature::Branches, 3),
    (Piece::Diamond, Feature::Branches, 3),
    (Piece::Loop, Feature::Loops, 2),
    (Piece::Jump, Feature::Jumps, 5),
    (Piece::Call, Feature::Calls, 8),
    (Piece::Banked, Feature::Banks, 4),
    (Piece::ModeSwitch, Feature::Modes, 8),
    (Piece::Wait, Feature::Waits, 2),
    (Piece::Wait, Feature::Waits, 3),
    (Piece::Run, Feature::Runs, 4),
];

pub(super) struct Builder<'a> {
    generator: &'a Generator,
    random: Random,
    listing: Listing,
    families: SmallVec<[&'a Family; 16]>,
    pieces: SmallVec<[Piece; PIECES.len()]>,
    /// How many VGPRs an operand may start at.
    vgprs: u16,
    banks: u8,
    /// Labels at which the banks are zero, so that any jump may go there.
    targets: SmallVec<[u32; 16]>,
    /// Labels that have been jumped to but not yet placed.
    promised: SmallVec<[u32; 4]>,
    subroutine: Option<u32>,
}

/// The operand of a jump to the symbol `id`.
pub(crate) fn label(id: u32) -> Operand {
    Operand::Symbol { id, relocation: Relocation::Relative, addend: 0 }
}

pub(crate) fn end_of_kernel() -> Instruction {
    Instruction { opcode: op::S_ENDPGM, operands: SmallVec::new() }
}

/// The instruction that sets DEP_MODE.
pub(crate) fn scheduling_mode(mode: i64) -> Instruction {
    set_register(HWREG_SCHED_MODE, 0, 2, mode)
}

/// The instruction that sets REPLAY_MODE.
pub(crate) fn replay_mode(mode: i64) -> Instruction {
    set_register(HWREG_MODE, 25, 1, mode)
}

fn set_register(id: i64, offset: i64, size: i64, value: i64) -> Instruction {
    let operands = [id | offset << 6 | (size - 1) << 11, value].map(Operand::Constant);
    Instruction { opcode: op::S_SETREG_IMM32_B32, operands: operands.into_iter().collect() }
}

fn pair(first: u16) -> Operand {
    Operand::Reg(RegOperand::new(Reg::sgpr(first), 2, Part::Whole))
}

impl<'a> Builder<'a> {
    pub(super) fn new(generator: &'a Generator, mut random: Random) -> Builder<'a> {
        let mut families = SmallVec::<[&Family; 16]>::new();
        let wanted = random.random_range(2..12);
        let mut missing = Traits::VALU | Traits::MEMORY;
        while families.len() < wanted || !missing.is_empty() {
            let family =
                &generator.families[generator.urn[random.random_range(..generator.urn.len())]];
            if families.len() < wanted || family.traits.intersects(missing) {
                families.push(family);
                let found = [Traits::VALU, Traits::MEMORY].into_iter();
                found
                    .filter(|&kind| family.traits.intersects(kind))
                    .for_each(|kind| missing -= kind);
            }
        }
        let pieces = (PIECES.iter())
            .filter(|(_, feature, rarity)| {
                random.random_ratio(1, *rarity) && !generator.without.contains(feature)
            })
            .map(|&(piece, ..)| piece)
            .collect();
        Builder {
            generator,
            vgprs: [4, 8, 12, 20, 40][random.random_range(..5usize)],
            random,
            listing: Listing {
                statements: Vec::with_capacity(160),
                operands: Vec::with_capacity(512),
                ..Listing::default()
            },
            families,
            pieces,
            banks: 0,
            targets: SmallVec::new(),
            promised: SmallVec::new(),
            subroutine: None,
        }
    }

    pub(super) fn function(mut self, length: usize) -> Listing {
        self.listing.add_symbol(FUNCTION.into(), SymbolKind::Function, Some(0));
        if !self.sometimes(Feature::Modes, 16) {
            self.push(&scheduling_mode(2));
        }
        if self.sometimes(Feature::Modes, 2) {
            self.push(&replay_mode(1));
        }
        self.body(length);
        if self.sometimes(Feature::Calls, 12) {
            if !self.sometimes(Feature::Modes, 4) {
                self.push(&scheduling_mode(0));
            }
            self.bound(op::S_SET_PC_I64, &[pair(RETURN_ADDRESS)]);
        } else {
            if self.sometimes(Feature::Rare, 12) {
                self.bound(op::S_SENDMSG, &[Operand::Constant(FREE_VGPRS)]);
                // Whatever uses a VGPR after that is wrong beyond cure.
                if self.random.random_ratio(1, 8) {
                    let member = self.member();
                    self.instruction(member, None);
                }
            }
            self.push(&end_of_kernel());
        }
        if let Some(subroutine) = self.subroutine {
            self.place(subroutine);
            self.pieces.retain(|piece| !matches!(piece, Piece::Call | Piece::Jump));
            self.body(length / 8);
            self.bound(op::S_SET_PC_I64, &[pair(SUBROUTINE_RETURN_ADDRESS)]);
        }
        self.listing.push(op::END, &[], 0);
        self.listing
    }

    fn body(&mut self, length: usize) {
        self.sequence(length);
        while let Some(promised) = self.promised.pop() {
            self.place(promised);
        }
    }

    /// About `length` instructions.
    fn sequence(&mut self, length: usize) {
        let end = self.listing.statements.len() + length;
        while let Some(left @ 1..) = end.checked_sub(self.listing.statements.len()) {
            match self.pieces.get(self.random.random_range(..24usize)) {
                Some(&piece) => self.piece(piece, left),
                None => {
                    let member = self.member();
                    self.instruction(member, None);
                }
            }
            if self.banks == 0 && !self.promised.is_empty() && self.random.random_ratio(1, 6) {
                let promised = self.promised.remove(0);
                self.place(promised);
            }
        }
    }

    fn piece(&mut self, piece: Piece, left: usize) {
        let inner = self.random.random_range(1..=left.min(24));
        match piece {
            Piece::If => {
                let join = self.new_label();
                self.branch(join);
                self.sequence(inner / 2);
                self.place(join);
            }
            Piece::Diamond => {
                let (other, join) = (self.new_label(), self.new_label());
                self.branch(other);
                self.sequence(inner / 3);
                self.listing.push(op::S_BRANCH, &[label(join)], 0);
                self.place(other);
                self.sequence(inner.div_ceil(4));
                self.place(join);
            }
            Piece::Loop => {
                let top = self.new_label();
                self.place(top);
                self.sequence(inner);
                self.branch(top);
            }
            Piece::Banked => self.banked(inner.div_ceil(2)),
            Piece::Wait => self.wait(),
            Piece::Run if left > 8 => self.run(),
            Piece::Jump if self.banks == 0 => {
                let earlier = self.targets.choose(&mut self.random).copied();
                let target = earlier.filter(|_| self.random.random()).unwrap_or_else(|| {
                    let later = self.new_label();
                    self.promised.push(later);
                    later
                });
                self.branch(target);
            }
            Piece::Call if self.banks == 0 => self.call(),
            Piece::ModeSwitch => {
                let on = self.random.random_range(0..2);
                if self.banks == 0 && self.random.random_ratio(1, 3) {
                    self.push(&replay_mode(on));
                } else {
                    self.push(&scheduling_mode(2 * on));
                }
            }
            Piece::Run | Piece::Jump | Piece::Call => {}
        }
    }

    fn banked(&mut self, length: usize) {
        let outer = self.banks;
        // Two banks, so that operands in different slots still meet.
        let bank = if self.random.random_ratio(1, 8) { 0xff } else { 0x55 };
        let banks = self.random.random::<u8>() & bank;
        self.set_banks(banks);
        self.sequence(length);
        // A bank left set makes a fault wherever paths join or a call is made.
        if !self.random.random_ratio(1, 64) {
            self.set_banks(outer);
        }
        self.banks = outer;
    }

    fn set_banks(&mut self, banks: u8) {
        self.banks = banks;
        self.listing.push(op::S_SET_VGPR_MSB, &[Operand::Constant(banks.into())], 0);
    }

    fn call(&mut self) {
        if self.random.random() {
            self.bound(op::S_SWAP_PC_I64, &[pair(RETURN_ADDRESS), pair(CALL_TARGET)]);
        } else {
            let subroutine = self.subroutine.unwrap_or_else(|| self.new_label());
            self.subroutine = Some(subroutine);
            self.bound(op::S_CALL_I64, &[pair(SUBROUTINE_RETURN_ADDRESS), label(subroutine)]);
        }
    }

    fn wait(&mut self) {
        if self.random.random_ratio(1, 32) {
            let drain = [AluField::SaSdst, AluField::VaSdst, AluField::HoldCnt]
                .map(|field| field.set(AluField::NO_WAIT, 0));
            match drain.get(self.random.random_range(..4usize)) {
                Some(&bits) => self.bound(op::S_WAIT_ALU, &[Operand::Constant(bits.into())]),
                None => self.bound(op::S_WAIT_IDLE, &[]),
            }
            return;
        }
        let mut wait = Wait::NONE;
        for _ in 0..self.random.random_range(1..3) {
            // The two ALU counters come first, and are drawn twice as often.
            let index = self.random.random_range(..Counter::WAITABLE.len() + 2);
            let counter = Counter::WAITABLE[index % Counter::WAITABLE.len()];
            let most = if self.random.random_ratio(1, 8) { counter.weakest_wait() } else { 2 };
            wait = wait.and(counter, self.random.random_range(..=most));
        }
        wait.instructions().iter().for_each(|instruction| self.push(instruction));
    }

    /// Many instructions of one or two kinds, about as many as some counter or FIFO holds.
    fn run(&mut self) {
        let lengths = if self.random.random_ratio(1, 8) { 60..68 } else { 5..23 };
        let first = self.member();
        let second = if self.random.random_ratio(1, 4) { self.member() } else { first };
        for position in 0..self.random.random_range(lengths) {
            let member = if self.random.random() { first } else { second };
            self.instruction(member, Some(position));
        }
        self.pieces.retain(|piece| !matches!(piece, Piece::Run));
    }

    fn member(&mut self) -> &'a Instruction {
        let members = &self.families[self.random.random_range(..self.families.len())].members;
        let is_plain = self.random.random_ratio(1, 3);
        &members[if is_plain { 0 } else { self.random.random_range(..members.len()) }]
    }

    /// Appends `member` with random registers, or with those for a position in a run.
    fn instruction(&mut self, member: &Instruction, in_run: Option<u16>) {
        let id = self.listing.push(member.opcode, &member.operands, 0);
        let range = self.listing.statements[id as usize].operand_range();
        let is_dual = member.operands.iter().any(|operand| matches!(operand, Operand::Dual(_)));
        let mut is_second_half = false;
        for operand in &mut self.listing.operands[range] {
            is_second_half |= matches!(operand, Operand::Dual(_));
            let Operand::Reg(reg) = operand else { continue };
            if reg.first.is_vgpr() {
                let drawn = match (in_run, reg.usage) {
                    (None, _) => self.random.random_range(..self.vgprs),
                    (Some(position), Usage::Write | Usage::ReadWrite) => {
                        RUN_VGPRS + 32 + position * u16::from(reg.len).next_power_of_two() % 128
                    }
                    (Some(_), _) => RUN_VGPRS,
                };
                // The halves of a VOPD pair must not share a register bank, which is the number mod 4.
                let first =
                    if is_dual { drawn & !3 | (3 * u16::from(is_second_half)) } else { drawn };
                reg.first = Reg::vgpr(if reg.len > 1 { first & !1 } else { first });
            } else if reg.first < Reg::sgpr(FIXED_SGPRS) {
                let alignment = u16::from(reg.len).next_power_of_two().min(4);
                reg.first = Reg::sgpr(self.random.random_range(..12u16) / alignment * alignment);
            }
        }
    }

    fn branch(&mut self, target: u32) {
        let opcodes = [
            op::S_CBRANCH_SCC0,
            op::S_CBRANCH_SCC1,
            op::S_CBRANCH_VCCNZ,
            op::S_CBRANCH_EXECZ,
            op::S_CBRANCH_EXECNZ,
        ];
        self.listing.push(opcodes[self.random.random_range(..opcodes.len())], &[label(target)], 0);
    }

    fn new_label(&mut self) -> u32 {
        let name = format!("label_{}", self.listing.symbols.len());
        self.listing.add_symbol(name, SymbolKind::Label, None)
    }

    fn place(&mut self, label: u32) {
        self.listing.symbols[label as usize].at = Some(self.listing.statements.len() as u32);
        if self.banks == 0 {
            self.targets.push(label);
        }
    }

    /// True one time in `rarity`, if programs may have `feature`.
    fn sometimes(&mut self, feature: Feature, rarity: u32) -> bool {
        self.random.random_ratio(1, rarity) && !self.generator.without.contains(&feature)
    }

    fn push(&mut self, instruction: &Instruction) {
        self.listing.push(instruction.opcode, &instruction.operands, 0);
    }

    fn bound(&mut self, opcode: Opcode, operands: &[Operand]) {
        let mut operands = operands.to_vec();
        bind(opcode, &mut operands).expect("the operands fit the table");
        self.listing.push(opcode, &operands, 0);
    }
}
