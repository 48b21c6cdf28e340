//! Changes to assembly outside its instructions, which executing it does not see.

use serde::Serialize;

const DATA: [&str; 12] =
    [".byte", ".short", ".long", ".int", ".quad", ".float", ".double", ".zero", ".fill", ".ascii", ".asciz", ".incbin"];

/// Which kinds of directive differ.
#[derive(Default, Serialize)]
pub struct Directives {
    /// The `.amdhsa_` lines, such as register counts and the size of LDS.
    pub descriptors_differ: bool,
    /// The contents of data sections, such as look-up tables.
    pub data_differs: bool,
}

impl Directives {
    pub fn compare(texts: [&[u8]; 2]) -> Directives {
        let [old, new] = texts.map(collect);
        Directives { descriptors_differ: old[0] != new[0], data_differs: old[1] != new[1] }
    }
}

/// The words of the descriptor lines, and those of the data lines.
fn collect(text: &[u8]) -> [Vec<String>; 2] {
    let ([mut descriptors, mut data], mut is_in_data) = (<[Vec<String>; 2]>::default(), false);
    for line in String::from_utf8_lossy(text).lines().filter(|line| line.contains('.')) {
        let code = line.split(';').next().and_then(|code| code.split("//").next()).unwrap_or_default();
        let mut words = code.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty()).skip_while(|word| word.ends_with(':'));
        let Some(directive) = words.next().filter(|word| word.starts_with('.')).map(str::to_ascii_lowercase) else { continue };
        let is_data = |section: &str| [".rodata", ".data"].iter().any(|name| section.trim_start_matches('"').starts_with(name));
        let list = match directive.as_str() {
            ".section" | ".text" | ".rodata" | ".data" => {
                is_in_data = is_data(words.next().unwrap_or(&directive));
                continue;
            }
            name if name.starts_with(".amdhsa_") => &mut descriptors,
            name if is_in_data && DATA.contains(&name) => &mut data,
            _ => continue,
        };
        list.push(directive);
        list.extend(words.map(String::from));
    }
    [descriptors, data]
}
