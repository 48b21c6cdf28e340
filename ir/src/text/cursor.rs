//! A position in text, and the tokens that the text formats share.

use std::borrow::Cow;

/// The UTF-8 byte-order mark.
pub(super) const BOM: &[u8] = b"\xef\xbb\xbf";

/// What is wrong at an origin.
#[derive(Debug)]
pub(super) struct Fault {
    pub at: u32,
    pub message: Cow<'static, str>,
}

/// Boxed, so that results stay small on the path that does not fail.
pub(super) type Parsed<T> = Result<T, Box<Fault>>;

#[cold]
pub(super) fn fault<T>(at: u32, message: impl Into<Cow<'static, str>>) -> Parsed<T> {
    Err(Box::new(Fault { at, message: message.into() }))
}

/// A piece of the input for a message, cut short if it is long.
pub(super) fn quoted(text: &[u8]) -> String {
    const SHOWN: usize = 60;
    let dots = if text.len() > SHOWN { "..." } else { "" };
    format!("`{}{dots}`", String::from_utf8_lossy(&text[..text.len().min(SHOWN)]).escape_debug())
}

static IS_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < 128 {
        table[byte as usize] =
            u8::is_ascii_alphanumeric(&byte) || matches!(byte, b'_' | b'.' | b'$');
        byte += 1;
    }
    table
};

/// Whether `byte` can be part of a name.
#[inline(always)]
pub(super) fn is_word(byte: u8) -> bool {
    IS_WORD[byte as usize]
}

/// Room for any keyword in lower case.
pub(super) type KeywordBuffer = [u8; 48];

/// `word` in lower case, or as it is if it is too long to be a keyword.
#[inline]
pub(super) fn lower<'a>(word: &'a [u8], buffer: &'a mut KeywordBuffer) -> &'a [u8] {
    match buffer.get_mut(..word.len()) {
        Some(copy) if word.iter().any(u8::is_ascii_uppercase) => {
            copy.copy_from_slice(word);
            copy.make_ascii_lowercase();
            copy
        }
        _ => word,
    }
}

/// Reads a text from left to right. Past the end it sees line ends.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'t> {
    pub text: &'t [u8],
    pub at: usize,
    /// The origin of the text's first byte.
    pub base: u32,
    /// What starts a comment, besides `//` and `/*`.
    comment: u8,
}

impl<'t> Cursor<'t> {
    pub fn assembly(text: &'t [u8], base: u32) -> Self {
        Cursor { text, at: if text.starts_with(BOM) { BOM.len() } else { 0 }, base, comment: b';' }
    }

    pub fn stir(text: &'t [u8]) -> Self {
        Cursor { comment: b'#', ..Cursor::assembly(text, 0) }
    }

    pub fn moved_to(self, at: usize) -> Self {
        Cursor { at, ..self }
    }

    #[inline(always)]
    pub fn origin(&self) -> u32 {
        self.base + self.at as u32
    }

    #[inline(always)]
    pub fn is_done(&self) -> bool {
        self.at >= self.text.len()
    }

    #[inline(always)]
    pub fn peek(&self) -> u8 {
        self.ahead(0)
    }

    #[inline(always)]
    pub fn ahead(&self, bytes: usize) -> u8 {
        self.text.get(self.at + bytes).copied().unwrap_or(b'\n')
    }

    #[inline(always)]
    pub fn rest(&self) -> &'t [u8] {
        self.text.get(self.at..).unwrap_or_default()
    }

    pub fn fault<T>(&self, message: impl Into<Cow<'static, str>>) -> Parsed<T> {
        fault(self.origin(), message)
    }

    /// Skips spaces and `/* */` comments, and gives the next byte. It stops at a comment that is
    /// never closed.
    #[inline(always)]
    pub fn blanks(&mut self) -> u8 {
        loop {
            match self.peek() {
                b' ' | b'\t' | 0x0c => self.at += 1,
                b'/' if self.ahead(1) == b'*' && self.block_comment() => {}
                byte => return byte,
            }
        }
    }

    fn block_comment(&mut self) -> bool {
        let inside = &self.text[self.at + 2..];
        let end = memchr::memchr_iter(b'/', inside).find(|&at| at > 0 && inside[at - 1] == b'*');
        end.inspect(|end| self.at += end + 3).is_some()
    }

    /// Skips blanks, and says whether only a comment is left of the line.
    #[inline(always)]
    pub fn at_line_end(&mut self) -> bool {
        match self.blanks() {
            b'\n' | b'\r' => true,
            b'/' => self.ahead(1) == b'/',
            byte => byte == self.comment,
        }
    }

    /// Moves to the start of the next line, whatever is left of this one.
    #[inline(always)]
    pub fn next_line(&mut self) {
        if self.peek() != b'\n' {
            self.rest_of_line();
            self.at += usize::from(self.rest().starts_with(b"\r\n"));
        }
        self.at = self.text.len().min(self.at + 1);
    }

    /// Skips blanks, comments and line ends, and gives the next byte.
    pub fn skip_lines(&mut self) -> u8 {
        while self.at_line_end() && !self.is_done() {
            self.next_line();
        }
        self.peek()
    }

    /// Moves to the statement's comment or line end, and gives the code that it passed.
    pub fn rest_of_statement(&mut self) -> Parsed<&'t [u8]> {
        self.blanks();
        let (start, mut end) = (self.at, self.at);
        while !self.at_line_end() {
            match self.peek() {
                b'/' if self.ahead(1) == b'*' => return self.fault("this comment is never closed"),
                b'"' => _ = self.string().unwrap_or_else(|| self.rest_of_line()),
                _ => self.at += self.run_of(is_word).max(1),
            }
            end = self.at;
        }
        Ok(&self.text[start..end])
    }

    #[inline(always)]
    fn run_of(&self, wanted: impl Fn(u8) -> bool) -> usize {
        self.rest().iter().position(|&byte| !wanted(byte)).unwrap_or(self.rest().len())
    }

    #[inline(always)]
    pub fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'t [u8] {
        let taken = &self.rest()[..self.run_of(wanted)];
        self.at += taken.len();
        taken
    }

    /// Moves to the line end, and gives all that it passed.
    pub fn rest_of_line(&mut self) -> &'t [u8] {
        let rest = self.rest();
        let line = &rest[..memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())];
        self.at += line.len();
        line
    }

    /// A name or a number. It is empty if none starts here.
    #[inline(always)]
    pub fn word(&mut self) -> &'t [u8] {
        self.take_while(is_word)
    }

    /// What stands between double quotes, with its escapes as written.
    pub fn string(&mut self) -> Option<&'t [u8]> {
        if self.peek() != b'"' {
            return None;
        }
        let mut len = 1;
        loop {
            match self.ahead(len) {
                b'"' => break,
                b'\n' | b'\r' => return None,
                b'\\' if matches!(self.ahead(len + 1), b'"' | b'\\') => len += 2,
                _ => len += 1,
            }
        }
        let inside = &self.rest()[1..len];
        self.at += len + 1;
        Some(inside)
    }

    /// After blanks, a name with or without quotes.
    pub fn name(&mut self) -> Parsed<&'t [u8]> {
        self.blanks();
        match self.string().unwrap_or_else(|| self.word()) {
            [] => self.expected("a name"),
            name => Ok(name),
        }
    }

    /// Skips blanks, and `byte` if it comes next.
    #[inline(always)]
    pub fn eat(&mut self, byte: u8) -> bool {
        // Not `self.at += usize::from(found)`: when `found` is then branched on, optimised builds
        // of rustc 1.95 drop the comparison that sets it (`SimplifyComparisonIntegral`).
        if self.blanks() != byte {
            return false;
        }
        self.at += 1;
        true
    }

    #[inline]
    pub fn expect(&mut self, byte: u8) -> Parsed<()> {
        if self.eat(byte) { Ok(()) } else { self.expected(&quoted(&[byte])) }
    }

    pub fn expect_line_end(&mut self) -> Parsed<()> {
        if self.at_line_end() { Ok(()) } else { self.expected("the end of the line") }
    }

    #[cold]
    pub fn expected<T>(&self, what: &str) -> Parsed<T> {
        match { *self }.rest_of_statement()? {
            [] => self.fault(format!("expected {what} before the end of the line")),
            found => self.fault(format!("expected {what}, found {}", quoted(found))),
        }
    }

    /// A number with a point or an exponent, and perhaps a sign.
    pub fn float(&mut self) -> Option<f64> {
        let mut end = *self;
        end.at += usize::from(end.peek() == b'-');
        let has_digits = !end.take_while(|byte| byte.is_ascii_digit()).is_empty();
        if !matches!(end.peek(), b'.' | b'e' | b'E')
            || !(has_digits || end.ahead(1).is_ascii_digit())
        {
            return None;
        }
        if matches!((end.word().last(), end.peek()), (Some(b'e' | b'E'), b'+' | b'-')) {
            end.at += 1;
            end.word();
        }
        let value = str::from_utf8(&self.text[self.at..end.at]).ok()?.parse().ok()?;
        *self = end;
        Some(value)
    }
}

/// The value of a decimal, `0x`, `0b` or octal number of up to 64 bits.
#[inline]
pub(super) fn integer(word: &[u8]) -> Option<i64> {
    let (radix, digits) = match word {
        [b'0', b'x' | b'X', digits @ ..] => (16, digits),
        [b'0', b'b' | b'B', digits @ ..] => (2, digits),
        [b'0', ..] => (8, word),
        _ => (10, word),
    };
    let suffix = digits.iter().rev().take_while(|byte| matches!(*byte | 32, b'u' | b'l')).count();
    digits_value(&digits[..digits.len() - suffix], radix).map(|value| value as i64)
}

/// The value of one or more digits.
#[inline]
pub(super) fn digits_value(digits: &[u8], radix: u32) -> Option<u64> {
    digits.first()?;
    digits.iter().try_fold(0u64, |value, &digit| {
        value.checked_mul(radix.into())?.checked_add(char::from(digit).to_digit(radix)?.into())
    })
}
