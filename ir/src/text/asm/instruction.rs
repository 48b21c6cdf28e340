//! One instruction in assembly syntax.
//!
//! What compilers print is read by `quick`, and by remembering how line ends such as
//! `row_mask:0xf bank_mask:0xf` read. Anything else goes to `operand`.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use waveproof_isa::{Flow, Modifier, Opcode, Operand, bind, op};

use super::quick;
use super::symbols::{EntryId, Symbols};
use crate::text::cursor::{Cursor, Parsed, lower, quoted};

/// More than any instruction has, modifiers included.
const MOST_OPERANDS: usize = 32;
const MOST_TAILS: usize = 1024;
const SOURCE_MODIFIERS: [Modifier; 2] = [Modifier::Neg, Modifier::Abs];

/// Reads instructions, one after another, into the same buffer.
#[derive(Default)]
pub(in crate::text) struct Parser {
    pub symbols: Symbols,
    /// The operands of the last instruction read.
    pub operands: Vec<Operand>,
    /// Whether VGPRs above 255 can be named.
    pub has_physical_vgprs: bool,
    /// The label that the last instruction subtracts from a symbol.
    pub(super) base: Option<EntryId>,
    /// Its VGPR operands that name a bank, as in `v[x-512]`: the index of each among the VGPRs, and the bank.
    pub(super) named_banks: SmallVec<[(u8, u8); 4]>,
    /// By their text, up to and with the byte that ends the statement.
    tails: FxHashMap<Box<[u8]>, Tail>,
}

/// The rest of an instruction, which reads the same wherever it stands.
struct Tail {
    /// The instruction whose immediate it spells. Modifiers need none.
    fields_of: Option<Opcode>,
    operands: SmallVec<[Operand; 4]>,
    len: usize,
}

/// A tail that is being read for the first time.
struct NewTail<'t> {
    text: &'t [u8],
    start: usize,
    first_operand: usize,
    symbol_lookups: usize,
}

/// An instruction being read, or one half of a VOPD pair.
pub(super) struct Half {
    pub opcode: Opcode,
    /// How many positional operands it has so far.
    pub position: usize,
    /// The operands that have each of [`SOURCE_MODIFIERS`].
    pub masks: [u32; 2],
}

impl Half {
    fn new(opcode: Opcode) -> Half {
        Half { opcode, position: 0, masks: [0; 2] }
    }

    pub fn mark(&mut self, modifier: Modifier) {
        self.masks[modifier as usize] |= 1 << self.position;
    }

    /// Whether the next operand is where a branch or call goes.
    pub fn wants_target(&self) -> bool {
        matches!(
            (self.opcode.info().flow, self.position),
            (Flow::Jump | Flow::Branch, 0) | (Flow::Call, 1)
        )
    }
}

/// The opcode with this name, in any letter case.
#[inline]
pub(in crate::text) fn opcode_named(name: &[u8]) -> Option<Opcode> {
    Opcode::from_name(name).or_else(|| Opcode::from_name(lower(name, &mut [0; _])))
}

fn known_opcode(mnemonic: &[u8], cursor: &Cursor<'_>) -> Parsed<Opcode> {
    match opcode_named(mnemonic) {
        Some(opcode) => Ok(opcode),
        None => cursor.fault(format!("unknown instruction {}", quoted(mnemonic))),
    }
}

impl Parser {
    /// Reads what follows `mnemonic` into [`Parser::operands`], up to the comment or line end.
    pub fn instruction(&mut self, mnemonic: &[u8], cursor: &mut Cursor<'_>) -> Parsed<Opcode> {
        let opcode = known_opcode(mnemonic, cursor)?;
        self.operands_of(opcode, cursor).map(|()| opcode)
    }

    #[inline]
    pub(super) fn operands_of(&mut self, opcode: Opcode, cursor: &mut Cursor<'_>) -> Parsed<()> {
        self.operands.clear();
        self.named_banks.clear();
        self.base = None;
        let mut half = Half::new(opcode);
        let mut new_tail = None;
        loop {
            half.position += quick::operands(cursor, &mut self.operands, MOST_OPERANDS);
            if cursor.at_line_end() {
                break;
            } else if self.operands.len() >= MOST_OPERANDS {
                return cursor.fault("too many operands");
            } else if cursor.peek() == b',' && !self.operands.is_empty() {
                cursor.at += 1;
            } else if cursor.rest().starts_with(b"::") {
                cursor.at += 2;
                self.finish(&half);
                half = Half::new(known_opcode(cursor.name()?, cursor)?);
                self.operands.push(Operand::Dual(half.opcode));
            } else if new_tail.is_some() || !self.known_tail(opcode, cursor, &mut new_tail) {
                let operand = self.operand(cursor, &mut half, false)?;
                half.position += usize::from(!matches!(operand, Operand::Modifier(..)));
                self.operands.push(operand);
            }
        }
        if let Some(tail) = new_tail.filter(|_| half.masks == [0; 2]) {
            self.remember(opcode, &tail, cursor.at);
        }
        self.finish(&half);
        bind(opcode, &mut self.operands)
            .or_else(|error| cursor.fault(format!("bad operands for `{}`: {error}", opcode.name())))
    }

    #[inline]
    fn finish(&mut self, half: &Half) {
        if half.masks != [0; 2] {
            let used = SOURCE_MODIFIERS.into_iter().zip(half.masks).filter(|pair| pair.1 != 0);
            self.operands
                .extend(used.map(|(modifier, mask)| Operand::Modifier(modifier, mask.into())));
        }
    }

    /// Reads the rest of the instruction if it has been met before, and says whether it had.
    fn known_tail<'t>(
        &mut self,
        opcode: Opcode,
        cursor: &mut Cursor<'t>,
        new: &mut Option<NewTail<'t>>,
    ) -> bool {
        let rest = cursor.rest();
        // These start DPP controls, wait and delay fields, hints and matrix modifiers.
        if !matches!(
            rest,
            [b'd' | b'i' | b'q' | b'r', ..]
                | [b'm', b'a', ..]
                | [b'o', b'p', ..]
                | [b't', b'h', ..]
        ) {
            return false;
        }
        let Some(end) = memchr::memchr3(b'\n', b'\r', b';', rest) else { return false };
        match self.tails.get(&rest[..=end]) {
            Some(tail) if tail.fields_of.is_none_or(|owner| owner == opcode) => {
                self.operands.extend_from_slice(&tail.operands);
                cursor.at += tail.len;
                true
            }
            _ => {
                let (first_operand, symbol_lookups) = (self.operands.len(), self.symbols.lookups);
                *new = Some(NewTail {
                    text: &rest[..=end],
                    start: cursor.at,
                    first_operand,
                    symbol_lookups,
                });
                false
            }
        }
    }

    #[cold]
    fn remember(&mut self, opcode: Opcode, tail: &NewTail<'_>, end: usize) {
        let (operands, len) = (&self.operands[tail.first_operand..], end - tail.start);
        let fields_of = matches!(opcode, op::S_WAIT_ALU | op::S_DELAY_ALU).then_some(opcode);
        if (fields_of.is_some()
            || operands.iter().all(|operand| matches!(operand, Operand::Modifier(..))))
            && tail.symbol_lookups == self.symbols.lookups
            && len < tail.text.len()
            && self.tails.len() < MOST_TAILS
        {
            self.tails.insert(tail.text.into(), Tail { fields_of, operands: operands.into(), len });
        }
    }
}
