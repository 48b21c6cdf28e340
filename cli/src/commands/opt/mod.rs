//! `waveproof opt`.

mod words;

use std::io::Write;
use std::path::Path;

use anyhow::{Context, anyhow, bail, ensure};
use waveproof_ir::{
    DoubtKind, InputFormat, Listing, Program, RewriteError, StatementId, no_includes,
    read_with_physical_vgprs, text,
};
use waveproof_isa::{Operand, Reg, op};
use waveproof_passes::stinkytofu::{Pass, PassError, Pipeline};

use self::words::{Job, Request};
use crate::input::{self, Code, Includes};
use crate::output::{self, YELLOW};
use crate::status::Status;

const HELP: &str = "\
Run single passes, with the command line of stinkytofu-opt. Nothing is proved: `fix` does that.

Usage: waveproof opt [--arch gfx1250] FILE [--PASS[=OPTION,...]]... [FLAGS]

Flags:
      --print-output         Print the result as .stir
      --emit-asm             Print it as assembly; always so if FILE is assembly
  -o FILE                    Write it to FILE
      --from-label LABEL     Change nothing before LABEL
      --to-label LABEL       Change nothing after LABEL
      --whole-function       Change any of the code [default]
      --assume LIST          Disputed rules to credit, as for `check`
      --NumWaves N           With more than one wave, only barriers wait for tensor loads
      --vgpr-msb-mode MODE   none, msb8 or msb16 [default: msb16]
      --allow-opaque-text    Pass over instructions that are not understood
      --list-passes          List the passes and their options

Examples:
  waveproof opt kernel.stir --InsertWaitAluPass --print-output
  waveproof opt kernel.s --RemoveWaitAluPass --InsertWaitAluPass -o new.s
";

/// Run single passes, with the command line of stinkytofu-opt
#[derive(clap::Args)]
#[command(disable_help_flag = true, override_help = HELP)]
pub struct Arguments {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    words: Vec<std::ffi::OsString>,
}

pub fn run(arguments: Arguments) -> anyhow::Result<Status> {
    let text = match words::parse(arguments.words)? {
        Request::Run(job) => return job.run().map(|()| Status::Clean),
        Request::Help => HELP.to_owned(),
        Request::Version => format!("waveproof {}\n", env!("CARGO_PKG_VERSION")),
        Request::ListPasses => Pass::all().fold("Available passes:\n".to_owned(), |list, pass| {
            let options: String =
                pass.options.iter().map(|one| format!("      ={one}\n")).collect();
            list + &format!("  --{}\n{options}", pass.name)
        }),
    };
    output::write_file(Path::new("-"), text.as_bytes())?;
    Ok(Status::Clean)
}

fn warn(message: std::fmt::Arguments) -> std::io::Result<()> {
    let mut out = output::stderr();
    writeln!(out, "{YELLOW}warning{YELLOW:#}: {message}")?;
    out.flush()
}

impl Job {
    fn run(&self) -> anyhow::Result<()> {
        let bytes = input::read(&self.file)?;
        let code = self.load(&bytes)?;
        let is_text = matches!(code.source.format(), InputFormat::Assembly | InputFormat::Stir);
        ensure!(is_text, "{}: {}", self.file.display(), RewriteError::NeedsAssembly);
        self.require_understood(&code)?;
        let located = |error| match error {
            PassError::Statement { at, problem } => anyhow!("{}: {problem}", self.place(&code, at)),
            other => anyhow!("{}: {other}", self.file.display()),
        };
        let mut pipeline =
            Pipeline::new(&code.program, &code.source, self.settings.clone()).map_err(located)?;
        for (pass, options) in &self.passes {
            let options: Vec<&str> = options.iter().map(String::as_str).collect();
            for unknown in options.iter().filter(|option| !pass.options.contains(option)) {
                warn(format_args!("{} has no option `{unknown}`, so it is ignored", pass.name))?;
            }
            pipeline.run(*pass, &options).map_err(located)?;
        }
        for hazard in pipeline.patch().incurable {
            warn(format_args!(
                "{}: a hazard is left ({hazard})",
                self.place(&code, hazard.victim)
            ))?;
        }
        let result = self.result(&code, &pipeline)?;
        let standard = Path::new("-");
        if self.names_target {
            output::write_file(standard, b"Target architecture: gfx1250\n")?;
        }
        result.map_or(Ok(()), |bytes| {
            output::write_file(self.output.as_deref().unwrap_or(standard), &bytes)
        })
    }

    fn load<'a>(&self, bytes: &'a [u8]) -> anyhow::Result<Code<'a>> {
        let code = Includes::default().load(bytes, &self.file)?;
        let is_understood = code.program.functions.iter().all(|one| one.doubts.is_empty());
        if is_understood || code.source.format() != InputFormat::Assembly {
            return Ok(code);
        }
        // StinkyTofu's assembly may name `v300` until the bank switches are inserted.
        let unit = read_with_physical_vgprs(bytes, &self.file.to_string_lossy(), &mut no_includes);
        Ok(unit
            .map_or(code, |unit| Code { program: Program::new(unit.listing), source: unit.source }))
    }

    fn result(&self, code: &Code, pipeline: &Pipeline) -> anyhow::Result<Option<Vec<u8>>> {
        let listing = &pipeline.program().listing;
        let is_assembly = code.source.format() == InputFormat::Assembly;
        Ok(if is_assembly && !pipeline.is_raised() {
            let rewritten = code.source.rewrite(&code.program.listing, &pipeline.patch().edits);
            Some(rewritten.with_context(|| format!("cannot rewrite {}", self.file.display()))?)
        } else if is_assembly || self.emits_assembly {
            let sets_banks = listing.statements.iter().any(|one| one.opcode == op::S_SET_VGPR_MSB);
            if names_high_vgprs(listing) && !sets_banks {
                warn(format_args!("registers above v255 need --InsertVgprMsbPass to be encoded"))?;
            }
            Some(text::to_assembly(listing).into())
        } else {
            (self.prints_ir || self.output.is_some()).then(|| pipeline.to_stir().into())
        })
    }

    fn require_understood(&self, code: &Code) -> anyhow::Result<()> {
        let doubts = code.program.functions.iter().flat_map(|function| &function.doubts);
        for doubt in doubts.filter(|_| !self.passes.is_empty()) {
            let why = code.source.why_unknown(&code.program.listing, doubt.statement);
            let why = why.map_or(doubt.kind.to_string(), String::from);
            let place = self.place(code, doubt.statement);
            if doubt.kind == DoubtKind::UnknownInstruction && !self.allows_opaque_text {
                bail!("{place}: {why}; --allow-opaque-text passes over it");
            }
            warn(format_args!("{place}: {why}, so waits may be missing"))?;
        }
        Ok(())
    }

    fn place(&self, code: &Code, statement: StatementId) -> String {
        let file = self.file.to_string_lossy();
        match code.source.site(&code.program.listing, statement, 0).written {
            Some(written) => format!("{}:{}", written.file.unwrap_or(&file), written.line),
            None => file.into_owned(),
        }
    }
}

fn names_high_vgprs(listing: &Listing) -> bool {
    let high = Reg::vgpr(256)..Reg::vgpr(Reg::VGPRS);
    listing
        .operands
        .iter()
        .any(|operand| matches!(operand, Operand::Reg(reg) if high.contains(&reg.first)))
}
