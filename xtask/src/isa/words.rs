//! Decodes a folder of code objects, such as a kernel library's, and wants no word left over.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use waveproof_ir::object;
use waveproof_isa::op;

use crate::project::{self, files};

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder with `.co` files
    folder: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (mut objects, mut instructions, mut left_over) = (0, 0, 0);
    let mut mnemonics = BTreeSet::new();
    for path in files(&arguments.folder, "co")? {
        let bytes = project::read(&path)?;
        for object in object::find(&bytes).with_context(|| path.display().to_string())? {
            let (listing, origins) = object.read().with_context(|| path.display().to_string())?;
            objects += 1;
            for statement in listing.statements.iter().filter(|each| each.opcode != op::END) {
                if statement.opcode == op::UNKNOWN {
                    let address = origins.address(statement.origin);
                    println!("{}: the word at {address:#x} does not decode", path.display());
                    left_over += 1;
                } else {
                    mnemonics.insert(statement.opcode);
                    instructions += 1;
                }
            }
        }
    }
    println!("{objects} code objects, {instructions} instructions, {} mnemonics", mnemonics.len());
    ensure!(left_over == 0, "{left_over} words are left over");
    Ok(())
}
