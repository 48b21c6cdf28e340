//! Expressions, evaluated as LLVM's assembler does.
//!
//! Most have a value at once. One that names a label or a symbol not yet set is kept as a tree,
//! and is an error only where a number is needed and still cannot be had.

use waveproof_isa::Relocation;

use super::symbols::{EntryId, Symbols};
use crate::text::cursor::{Cursor, Parsed, digits_value, fault, integer, lower, quoted};
use crate::text::limits::EXPRESSION_DEPTH;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Value {
    Known(i64),
    /// An index into [`Symbols::nodes`].
    Open(u32),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Node {
    Symbol(EntryId, Relocation),
    Binary(Operator, Value, Value),
    /// Something that has no value here, such as the location counter.
    Opaque,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    LogicalOr,
    LogicalAnd,
    /// Which of less, equal and greater make it true.
    Compare([bool; 3]),
    Add,
    Subtract,
    Or,
    OrNot,
    Xor,
    And,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
}

/// A value of the form `symbol - base + addend`.
#[derive(Clone, Copy)]
pub(super) struct Address {
    pub symbol: EntryId,
    pub relocation: Relocation,
    pub base: Option<EntryId>,
    pub addend: i64,
}

const EQUAL: Operator = Operator::Compare([false, true, false]);
/// How many nodes one use of a symbol may visit. Shared subtrees could otherwise take for ever.
const RESOLUTION_STEPS: u32 = 1000;

impl Operator {
    /// The operator at the cursor, with its precedence and its length.
    #[inline]
    fn at(cursor: &mut Cursor<'_>) -> Option<(Operator, u8, usize)> {
        use Operator::*;
        Some(match (cursor.blanks(), cursor.ahead(1)) {
            (b'|', b'|') => (LogicalOr, 1, 2),
            (b'&', b'&') => (LogicalAnd, 2, 2),
            (b'=', b'=') => (EQUAL, 3, 2),
            (b'!', b'=') | (b'<', b'>') => (Compare([true, false, true]), 3, 2),
            (b'<', b'=') => (Compare([true, true, false]), 3, 2),
            (b'>', b'=') => (Compare([false, true, true]), 3, 2),
            (b'<', b'<') => (ShiftLeft, 6, 2),
            (b'>', b'>') => (ShiftRight, 6, 2),
            (b'<', _) => (Compare([true, false, false]), 3, 1),
            (b'>', _) => (Compare([false, false, true]), 3, 1),
            (b'+', _) => (Add, 4, 1),
            (b'-', _) => (Subtract, 4, 1),
            (b'|', _) => (Or, 5, 1),
            (b'!', _) => (OrNot, 5, 1),
            (b'^', _) => (Xor, 5, 1),
            (b'&', _) => (And, 5, 1),
            (b'*', _) => (Multiply, 6, 1),
            (b'/', next) if !matches!(next, b'/' | b'*') => (Divide, 6, 1),
            (b'%', _) => (Remainder, 6, 1),
            _ => return None,
        })
    }

    fn apply(self, left: i64, right: i64) -> Option<i64> {
        use Operator::*;
        Some(match self {
            LogicalOr => (left != 0 || right != 0).into(),
            LogicalAnd => (left != 0 && right != 0).into(),
            Compare(outcomes) => -i64::from(outcomes[(left.cmp(&right) as i8 + 1) as usize]),
            Add => left.wrapping_add(right),
            Subtract => left.wrapping_sub(right),
            Or => left | right,
            OrNot => left | !right,
            Xor => left ^ right,
            And => left & right,
            Multiply => left.wrapping_mul(right),
            Divide => left.checked_div(right)?,
            Remainder => left.checked_rem(right)?,
            ShiftLeft => left.wrapping_shl(right as u32),
            ShiftRight => (left as u64).wrapping_shr(right as u32) as i64,
        })
    }
}

impl Symbols {
    /// Reads an expression that must have a value now.
    pub(super) fn number(&mut self, cursor: &mut Cursor<'_>) -> Parsed<i64> {
        let start = *cursor;
        let value = self.expression(cursor)?;
        match self.resolve(value) {
            Some(number) => Ok(number),
            None => {
                let text = cursor.text[start.at..cursor.at].trim_ascii();
                start.fault(format!("{} has no constant value here", quoted(text)))
            }
        }
    }

    pub(super) fn expression(&mut self, cursor: &mut Cursor<'_>) -> Parsed<Value> {
        self.binary(cursor, 0, 0)
    }

    fn binary(&mut self, cursor: &mut Cursor<'_>, above: u8, depth: usize) -> Parsed<Value> {
        let mut left = self.term(cursor, depth)?;
        while let Some((operator, precedence, len)) = Operator::at(cursor).filter(|op| op.1 > above)
        {
            cursor.at += len;
            let right = self.binary(cursor, precedence, depth + 1)?;
            left = self.combine(operator, left, right);
        }
        Ok(left)
    }

    /// Reads an expression that has no binary operator outside parentheses.
    pub(super) fn term(&mut self, cursor: &mut Cursor<'_>, depth: usize) -> Parsed<Value> {
        if depth > EXPRESSION_DEPTH {
            return cursor.fault(format!("expressions nest more than {EXPRESSION_DEPTH} deep"));
        }
        match cursor.blanks() {
            b'0'..=b'9' => self.literal(cursor),
            b'(' => {
                cursor.at += 1;
                let value = self.binary(cursor, 0, depth + 1)?;
                cursor.expect(b')').map(|()| value)
            }
            sign @ (b'+' | b'-' | b'~' | b'!') => {
                cursor.at += 1;
                let value = self.term(cursor, depth + 1)?;
                Ok(match sign {
                    b'+' => value,
                    b'-' => self.combine(Operator::Subtract, Value::Known(0), value),
                    b'~' => self.combine(Operator::Xor, Value::Known(-1), value),
                    _ => {
                        let is_zero = self.combine(EQUAL, Value::Known(0), value);
                        self.combine(Operator::And, Value::Known(1), is_zero)
                    }
                })
            }
            b'\'' if cursor.ahead(2) == b'\'' && cursor.ahead(1).is_ascii_graphic() => {
                cursor.at += 3;
                Ok(Value::Known(cursor.text[cursor.at - 2].into()))
            }
            _ => self.named(cursor),
        }
    }

    fn literal(&mut self, cursor: &mut Cursor<'_>) -> Parsed<Value> {
        let at = cursor.origin();
        let word = cursor.word();
        if let Some(number) = integer(word) {
            return Ok(Value::Known(number));
        }
        if let [digits @ .., direction @ (b'f' | b'b' | b'F' | b'B')] = word
            && let Some(number) = digits_value(digits, 10)
        {
            let label = self.numbered(number, *direction | 32 == b'f');
            return Ok(self.open(Node::Symbol(label, Relocation::Relative)));
        }
        fault(at, format!("{} is not a number of up to 64 bits", quoted(word)))
    }

    fn named(&mut self, cursor: &mut Cursor<'_>) -> Parsed<Value> {
        let name = cursor.name().or_else(|_| cursor.expected("an operand"))?;
        if name == b"." {
            return Ok(self.open(Node::Opaque));
        }
        let id = self.id(name);
        if let Some(value) = self.entries[id as usize].value {
            return Ok(value);
        }
        let specifier = match cursor.peek() {
            b'@' => cursor.take_while(|byte| byte == b'@' || byte.is_ascii_alphanumeric()),
            _ => b"",
        };
        let relocation = match lower(specifier, &mut [0; _]) {
            b"" | b"@rel32" | b"@rel32@lo" | b"@rel64" => Relocation::Relative,
            b"@rel32@hi" => Relocation::RelativeHigh,
            b"@abs32@lo" | b"@abs64" => Relocation::Absolute,
            b"@abs32@hi" => Relocation::AbsoluteHigh,
            _ => Relocation::Indirect,
        };
        Ok(self.open(Node::Symbol(id, relocation)))
    }

    pub(super) fn open(&mut self, node: Node) -> Value {
        self.nodes.push(node);
        Value::Open(self.nodes.len() as u32 - 1)
    }

    #[inline]
    fn combine(&mut self, operator: Operator, left: Value, right: Value) -> Value {
        if let (Value::Known(left), Value::Known(right)) = (left, right)
            && let Some(result) = operator.apply(left, right)
        {
            return Value::Known(result);
        }
        self.open(Node::Binary(operator, left, right))
    }

    /// The number that `value` stands for, if every symbol in it has been set by now.
    #[inline]
    pub(super) fn resolve(&self, value: Value) -> Option<i64> {
        match value {
            Value::Known(number) => Some(number),
            Value::Open(_) => self.resolve_within(value, &mut { RESOLUTION_STEPS }),
        }
    }

    fn resolve_within(&self, value: Value, steps: &mut u32) -> Option<i64> {
        *steps = steps.checked_sub(1)?;
        match value {
            Value::Known(number) => Some(number),
            Value::Open(node) => match self.nodes[node as usize] {
                Node::Symbol(id, _) => {
                    self.resolve_within(self.entries[id as usize].first_value?, steps)
                }
                Node::Binary(operator, left, right) => operator
                    .apply(self.resolve_within(left, steps)?, self.resolve_within(right, steps)?),
                Node::Opaque => None,
            },
        }
    }

    /// `value` as an address or as one half of it, if it has such a form.
    pub(super) fn address(&self, value: Value, depth: usize) -> Option<Address> {
        let (Value::Open(node), ..8) = (value, depth) else { return None };
        let inner = |value| self.address(value, depth + 1);
        let moved =
            |address: Address, by| Address { addend: address.addend.wrapping_add(by), ..address };
        let (operator, left, right) = match self.nodes[node as usize] {
            Node::Symbol(symbol, relocation) => {
                return Some(Address { symbol, relocation, base: None, addend: 0 });
            }
            Node::Binary(operator, left, right) => (operator, left, right),
            Node::Opaque => return None,
        };
        let is_plain = |address: &Address| address.relocation == Relocation::Relative;
        match (operator, self.resolve(left), self.resolve(right)) {
            (Operator::Add, None, Some(by)) => Some(moved(inner(left)?, by)),
            (Operator::Add, Some(by), None) => Some(moved(inner(right)?, by)),
            (Operator::Subtract, None, Some(by)) => Some(moved(inner(left)?, by.wrapping_neg())),
            (Operator::Subtract, None, None) => {
                let term =
                    |value| inner(value).filter(|term| is_plain(term) && term.base.is_none());
                let (to, from) = (term(left)?, term(right)?);
                Some(Address { base: Some(from.symbol), ..moved(to, from.addend.wrapping_neg()) })
            }
            (Operator::And, None, Some(0xffff_ffff)) => inner(left),
            (Operator::ShiftRight, None, Some(32)) => Some(Address {
                relocation: Relocation::RelativeHigh,
                ..inner(left).filter(is_plain)?
            }),
            _ => None,
        }
    }
}
