//! Directives: symbols, sections, the target, and data.

use super::expr::Node;
use super::{Next, Reader};
use crate::SymbolKind;
use crate::text::TARGET;
use crate::text::cursor::{Cursor, Parsed, fault, lower, quoted};

/// `s_nop 0`.
const NOP: i64 = 0xbf80_0000;

/// Directives that put no bytes in the current section, by name or by prefix.
const SILENT: &[&[u8]] = &[
    b".loc",
    b".size",
    b".file",
    b".ident",
    b".protected",
    b".hidden",
    b".internal",
    b".local",
    b".extern",
    b".comm",
    b".lcomm",
    b".addrsig",
    b".addrsig_sym",
    b".symver",
    b".weakref",
    b".no_dead_strip",
    b".cg_profile",
    b".print",
    b".warning",
    b".line",
    b".loc_label",
    b".noaltmacro",
    b".macros_on",
    b".list",
    b".nolist",
    b".title",
    b".version",
    b".lto_discard",
    b".end_amdhsa_kernel",
    b".amdgpu_lds",
    b".amd_amdgpu_pal_metadata",
];
const SILENT_PREFIXES: &[&[u8]] = &[b".amdhsa_", b".cfi_", b".hsa_code_object_"];

const DATA: &[&[u8]] = &[
    b".byte",
    b".short",
    b".hword",
    b".2byte",
    b".long",
    b".int",
    b".word",
    b".4byte",
    b".quad",
    b".8byte",
    b".octa",
    b".float",
    b".single",
    b".double",
    b".ascii",
    b".asciz",
    b".string",
    b".zero",
    b".space",
    b".skip",
    b".fill",
    b".org",
    b".incbin",
    b".uleb128",
    b".sleb128",
];

impl Reader<'_, '_> {
    /// Reads a directive, and leaves the cursor on its last line.
    pub(super) fn directive(
        &mut self,
        written: &[u8],
        at: u32,
        cursor: &mut Cursor<'_>,
        open_conditionals: &mut Vec<u32>,
    ) -> Parsed<Next> {
        let mut buffer = [0; _];
        let name = lower(written, &mut buffer);
        match name {
            b".set" | b".equ" | b".equiv" => {
                let symbol = cursor.name()?;
                cursor.expect(b',')?;
                return self.assign(symbol, cursor);
            }
            [b'.', b'i', b'f', ..] | b".elseif" | b".else" | b".endif" => {
                self.conditional(name, at, cursor, open_conditionals)?;
            }
            b".macro" => self.define_macro(at, cursor)?,
            b".purgem" => drop(self.macros.remove(cursor.name()?)),
            b".rept" | b".rep" | b".irp" | b".irpc" => return self.repeat(name, at, cursor),
            b".include" => return self.include(at, cursor),
            b".exitm" if self.depth > 0 => return Ok(Next::LeaveExpansion),
            b".end" => return Ok(Next::Stop),
            b".endm" | b".endmacro" | b".endr" | b".exitm" => {
                return fault(at, format!("{} has no block to end", quoted(name)));
            }
            b".error" | b".err" | b".abort" => {
                let message = String::from_utf8_lossy(cursor.rest_of_statement()?);
                return fault(at, format!("the input stops with {} {message}", quoted(name)));
            }
            b".altmacro" | b".macros_off" | b".subsection" => {
                return fault(at, format!("{} is not supported", quoted(name)));
            }

            b".amdgcn_target" | b".amd_amdgpu_isa" => {
                let target = processor(cursor.name()?);
                if self.target.insert(target) != TARGET {
                    return Ok(Next::Stop);
                }
            }
            b".amdgpu_metadata" | b".amdgpu_pal_metadata" | b".amd_kernel_code_t" => {
                skip_foreign_block(name, at, cursor)?;
            }
            b".amdhsa_kernel" | b".amdgpu_hsa_kernel" => {
                self.parser.symbols.entry(cursor.name()?).declared = Some(SymbolKind::Kernel);
            }
            b".type" => self.declare_type(cursor)?,
            b".globl" | b".global" | b".weak" => loop {
                self.parser.symbols.entry(cursor.name()?).is_global = true;
                if !cursor.eat(b',') {
                    break;
                }
            },

            b".text" | b".data" | b".bss" | b".rodata" => {
                if !cursor.at_line_end() && self.parser.symbols.number(cursor)? != 0 {
                    return fault(at, "subsections are not supported");
                }
                self.sections.enter(name, name == b".text", at);
            }
            b".section" => self.enter_section(at, cursor)?,
            b".pushsection" => {
                self.sections.save();
                self.enter_section(at, cursor)?;
            }
            b".popsection" => {
                if !self.sections.restore(at) {
                    return fault(at, "`.popsection` has no `.pushsection`");
                }
            }
            b".previous" => self.sections.enter_previous(at),

            b".align" | b".p2align" | b".p2alignw" | b".p2alignl" | b".balign" | b".balignw"
            | b".balignl" => self.align(at, cursor)?,
            _ if SILENT_PREFIXES.iter().any(|prefix| name.starts_with(prefix)) => {}
            _ if SILENT.contains(&name) => {}
            _ if DATA.contains(&name) => self.push_data(at)?,
            _ => self.push_unknown(at, format!("unknown directive {}", quoted(written)).into())?,
        }
        cursor.rest_of_statement()?;
        Ok(Next::Statement)
    }

    /// Reads a variable's value. One that cannot be worked out is an error only where it is used.
    pub(super) fn assign(&mut self, name: &[u8], cursor: &mut Cursor<'_>) -> Parsed<Next> {
        let (start, symbols) = (*cursor, &mut self.parser.symbols);
        let value = match symbols.expression(cursor) {
            Ok(value) if cursor.at_line_end() => value,
            _ => {
                *cursor = start;
                cursor.rest_of_statement()?;
                symbols.open(Node::Opaque)
            }
        };
        if name == b"." {
            self.push_data(start.origin())
        } else {
            symbols.set(name, value, start.origin())
        }?;
        Ok(Next::Statement)
    }

    fn declare_type(&mut self, cursor: &mut Cursor<'_>) -> Parsed<()> {
        let entry = self.parser.symbols.entry(cursor.name()?);
        cursor.eat(b',');
        cursor.at += usize::from(matches!(cursor.blanks(), b'@' | b'%' | b'#'));
        let kind = match lower(cursor.name()?, &mut [0; _]) {
            b"function" | b"stt_func" => SymbolKind::Function,
            _ => SymbolKind::Label,
        };
        entry.declared.get_or_insert(kind);
        Ok(())
    }

    fn enter_section(&mut self, at: u32, cursor: &mut Cursor<'_>) -> Parsed<()> {
        cursor.blanks();
        let is_name = |byte: u8| byte.is_ascii_graphic() && !b",;/".contains(&byte);
        let name = cursor.string().unwrap_or_else(|| cursor.take_while(is_name));
        let name = if name.eq_ignore_ascii_case(b".text") { b".text" } else { name };
        let flags = if cursor.eat(b',') { cursor.name().unwrap_or_default() } else { b"" };
        let is_executable =
            name.starts_with(b".text") || flags.iter().any(|flag| flag | 32 == b'x');
        self.sections.enter(name, is_executable, at);
        Ok(())
    }

    /// The assembler pads code with `s_nop`, unless it is told to use something else.
    fn align(&mut self, at: u32, cursor: &mut Cursor<'_>) -> Parsed<()> {
        let symbols = &mut self.parser.symbols;
        symbols.expression(cursor)?;
        if cursor.eat(b',') && cursor.blanks() != b',' && !cursor.at_line_end() {
            let fill = symbols.expression(cursor)?;
            if symbols.resolve(fill) != Some(NOP) {
                self.push_data(at)?;
            }
        }
        Ok(())
    }

    /// One statement stands for a whole run of data.
    fn push_data(&mut self, at: u32) -> Parsed<()> {
        if self.after_data != Some(self.sections.place()) {
            self.push_unknown(at, "this is data, which is not decoded".into())?;
            self.after_data = Some(self.sections.place());
        }
        Ok(())
    }
}

/// The processor in a target such as `amdgcn-amd-amdhsa--gfx1250:xnack+`.
fn processor(target: &[u8]) -> String {
    let target = String::from_utf8_lossy(target).to_ascii_lowercase();
    let processor = &target[target.find("gfx").unwrap_or(0)..];
    processor.split([':', '+']).next().unwrap_or_default().into()
}

/// Skips YAML and the like, up to the directive that ends it.
fn skip_foreign_block(name: &[u8], at: u32, cursor: &mut Cursor<'_>) -> Parsed<()> {
    let end = [b".end_", &name[1..]].concat();
    while !cursor.is_done() {
        cursor.next_line();
        cursor.take_while(|byte| matches!(byte, b' ' | b'\t'));
        if cursor.word().eq_ignore_ascii_case(&end) {
            return Ok(());
        }
    }
    fault(at, format!("{} has no {}", quoted(name), quoted(&end)))
}
