//! Decodes a code section without taking data for the start of reachable code.
//!
//! A straight sweep is right whenever every symbol and branch target falls where it found an
//! instruction to start. Otherwise data has thrown it off. Then control flow is followed from the
//! symbols, and a second sweep gives way to the instructions so found. Either way each statement is
//! what the hardware would decode at its address, and is followed by the one at its end. So a
//! mistake here can leave a jump unresolved, but cannot pass wrong code for proved.

use waveproof_isa::{Flow, Opcode, Operand, decode, op};

use super::image::Fixup;
use crate::{Listing, Statement};

const WORD: usize = 4;

/// One section's code.
pub struct Code<'a> {
    pub bytes: &'a [u8],
    /// The origin of its first byte.
    pub origin: u32,
    /// The offsets of its symbols.
    pub symbols: &'a [usize],
    /// What the linker is yet to fill in, sorted, each with the operand that stands for it.
    pub fixups: &'a [(Fixup, Operand)],
}

impl Code<'_> {
    /// Appends its statements and an `op::END`. Gives the offsets that its jumps seem to lead to.
    pub fn append_to(&self, listing: &mut Listing) -> Vec<usize> {
        let words = self.bytes.len().div_ceil(WORD);
        let before = (listing.statements.len(), listing.operands.len());
        listing.statements.reserve(words * 2 / 3);
        listing.operands.reserve(words * 2);
        let (mut targets, starts) = self.sweep(listing, &[]);
        let is_missed = |&offset: &usize| starts.get(offset / WORD) == Some(&false);
        if targets.iter().chain(self.symbols).any(is_missed) {
            listing.statements.truncate(before.0);
            listing.operands.truncate(before.1);
            targets = self.sweep(listing, &self.follow()).0;
        }
        listing.push(op::END, &[], self.origin + self.bytes.len() as u32);
        targets
    }

    /// Decodes from start to end, leaving a word unknown rather than run over a `reachable` one.
    /// Gives the targets of jumps, and the words at which statements start.
    fn sweep(&self, listing: &mut Listing, reachable: &[bool]) -> (Vec<usize>, Vec<bool>) {
        let (mut targets, mut starts) = (Vec::new(), vec![false; self.bytes.len().div_ceil(WORD)]);
        let (mut offset, mut previous) = (0, op::UNKNOWN);
        while offset < self.bytes.len() {
            let first_operand = listing.operands.len();
            let gives_way = |size: usize| {
                let covered = reachable.get(offset / WORD..(offset + size) / WORD);
                matches!(covered, Some([false, rest @ ..]) if rest.contains(&true))
            };
            let decoded = self.decode(offset, &mut listing.operands);
            let (opcode, size) =
                decoded.filter(|&(_, size)| !gives_way(size)).unwrap_or_else(|| {
                    listing.operands.truncate(first_operand);
                    (op::UNKNOWN, WORD)
                });
            let operands = &listing.operands[first_operand..];
            targets.extend(target(previous, opcode, operands, offset..offset + size));
            listing.statements.push(Statement {
                opcode,
                operand_count: operands.len() as u16,
                first_operand: first_operand as u32,
                origin: self.origin + offset as u32,
            });
            starts[offset / WORD] = true;
            (offset, previous) = (offset + size, opcode);
        }
        (targets, starts)
    }

    /// For each word, whether control flow from a symbol starts an instruction there.
    fn follow(&self) -> Vec<bool> {
        let mut reachable = vec![false; self.bytes.len().div_ceil(WORD)];
        let mut pending = self.symbols.to_vec();
        let mut operands = Vec::new();
        while let Some(mut offset) = pending.pop() {
            let mut previous = op::UNKNOWN;
            while offset.is_multiple_of(WORD) && reachable.get(offset / WORD) == Some(&false) {
                reachable[offset / WORD] = true;
                operands.clear();
                let Some((opcode, size)) = self.decode(offset, &mut operands) else { break };
                pending.extend(target(previous, opcode, &operands, offset..offset + size));
                if !matches!(
                    opcode.info().flow,
                    Flow::Next | Flow::Branch | Flow::Call | Flow::SwapPc
                ) {
                    break;
                }
                (offset, previous) = (offset + size, opcode);
            }
        }
        reachable
    }

    /// The opcode and size at `offset`, with a symbol for each operand that awaits the linker.
    #[inline]
    fn decode(&self, offset: usize, operands: &mut Vec<Operand>) -> Option<(Opcode, usize)> {
        let decoded = decode(&self.bytes[offset..], operands)?;
        let fixups = &self.fixups[self.fixups.partition_point(|each| each.0.offset < offset)..];
        for &(fixup, symbol) in
            fixups.iter().take_while(|each| each.0.offset < offset + decoded.size)
        {
            let branches =
                matches!(decoded.opcode.info().flow, Flow::Jump | Flow::Branch | Flow::Call);
            let operand = match decoded.literal {
                Some((at, operand)) if fixup.offset == offset + at => operand,
                _ if branches && fixup.offset == offset && fixup.size == 2 => operands.len() - 1,
                // The linker will change the instruction itself.
                _ => return None,
            };
            operands[operand] = symbol;
        }
        Some((decoded.opcode, decoded.size))
    }
}

/// The origins that the code forms from its own address.
pub fn computed_addresses(listing: &Listing) -> impl Iterator<Item = u32> {
    let pairs =
        listing.statements.array_windows().filter(|[first, _]| first.opcode == op::S_GET_PC_I64);
    pairs.filter(|[_, next]| next.opcode.info().flow == Flow::Next).filter_map(|[first, next]| {
        let (operands, at) = (&listing.operands[next.operand_range()], next.origin as usize);
        u32::try_from(target(first.opcode, next.opcode, operands, at..at)?).ok()
    })
}

/// Where an instruction that spans `at` seems to lead. Only the resolver follows addresses through
/// registers; this knows just the addition that comes straight after `s_get_pc_i64`.
#[inline]
fn target(
    previous: Opcode,
    opcode: Opcode,
    operands: &[Operand],
    at: std::ops::Range<usize>,
) -> Option<usize> {
    let constant = || {
        let constants = operands.iter().filter_map(|operand| match *operand {
            Operand::Constant(value) => Some(value as isize),
            _ => None,
        });
        constants.reduce(isize::wrapping_add)
    };
    match opcode.info().flow {
        Flow::Jump | Flow::Branch | Flow::Call => {
            at.end.checked_add_signed(constant()? * WORD as isize)
        }
        Flow::AddPc => at.end.checked_add_signed(constant()?),
        _ if previous == op::S_GET_PC_I64 => at.start.checked_add_signed(constant()?),
        _ => None,
    }
}
