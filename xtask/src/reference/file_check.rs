//! `CHECK` lines, by the rules of `stinkytofu-check`, which differ from those of LLVM's FileCheck.

use anyhow::{Context, bail, ensure};
use regex_lite::Regex;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Plain,
    Next,
    Same,
    Not,
    Dag,
    Label,
}

struct Directive {
    kind: Kind,
    pattern: Regex,
    /// The line of the test, and its number.
    written: String,
}

fn directives(test: &str) -> anyhow::Result<Vec<Directive>> {
    let mut directives = Vec::new();
    for (line, number) in test.lines().zip(1..) {
        let body = line
            .trim_start()
            .strip_prefix('#')
            .and_then(|body| body.trim_start().strip_prefix("CHECK"));
        let Some((suffix, text)) = body.and_then(|body| body.split_once(':')) else { continue };
        let kind = match suffix {
            "" => Kind::Plain,
            "-NEXT" => Kind::Next,
            "-SAME" => Kind::Same,
            "-NOT" => Kind::Not,
            "-DAG" => Kind::Dag,
            "-LABEL" => Kind::Label,
            _ => bail!("line {number}: CHECK{suffix} is not a directive"),
        };
        directives.push(Directive {
            kind,
            pattern: pattern(text.trim())?,
            written: format!("line {number}: {line}"),
        });
    }
    Ok(directives)
}

/// Plain text with `{{regex}}` islands.
fn pattern(mut text: &str) -> anyhow::Result<Regex> {
    let mut pattern = String::new();
    while let Some((plain, rest)) = text.split_once("{{") {
        let (island, rest) = rest.split_once("}}").context("`{{` is not closed")?;
        pattern += &format!("{}(?:{island})", regex_lite::escape(plain));
        text = rest;
    }
    Ok(Regex::new(&(pattern + &regex_lite::escape(text)))?)
}

/// Requires `output` to meet the directives of `test`, and tells how many there are.
pub fn check(test: &str, output: &str) -> anyhow::Result<usize> {
    let (directives, lines) = (directives(test)?, output.lines().collect::<Vec<_>>());
    let find = |directive: &Directive, from: usize| {
        (from..lines.len()).find(|&at| directive.pattern.is_match(lines[at]))
    };
    // The line after the last match, and where the present run of DAG directives searches from.
    let (mut cursor, mut dag_start) = (0, None);
    for (index, directive) in directives.iter().enumerate() {
        if directive.kind != Kind::Dag {
            dag_start = None;
        }
        let found = match directive.kind {
            Kind::Plain => find(directive, cursor),
            Kind::Label => find(directive, 0),
            Kind::Next => find(directive, cursor).filter(|&at| at == cursor),
            Kind::Same => {
                cursor.checked_sub(1).filter(|&last| directive.pattern.is_match(lines[last]))
            }
            Kind::Dag => find(directive, *dag_start.get_or_insert(cursor))
                .map(|at| at.max(cursor.saturating_sub(1))),
            Kind::Not => {
                let next = directives[index..].iter().find(|next| next.kind != Kind::Not);
                let end = next.and_then(|next| find(next, cursor)).unwrap_or(lines.len());
                let found = find(directive, cursor).filter(|&at| at < end);
                ensure!(
                    found.is_none(),
                    "{}\nis broken by: {}",
                    directive.written,
                    lines[found.unwrap_or(0)]
                );
                continue;
            }
        };
        cursor = 1 + found.with_context(|| format!("{}\nis not met", directive.written))?;
    }
    Ok(directives.len())
}

#[cfg(test)]
mod tests {
    use super::check;

    #[test]
    fn each_directive_accepts_and_rejects() {
        let output = "@f\nadd v0\nwait a = 1, b = 2\nload\n@g\nwait\n";
        for (test, is_met) in [
            ("# CHECK: add\n# CHECK: load", true),
            ("# CHECK: load\n# CHECK: add", false),
            ("# CHECK: add\n# CHECK: v0", false),
            ("# CHECK: add\n# CHECK-NEXT: wait", true),
            ("# CHECK: add\n# CHECK-NEXT: load", false),
            ("# CHECK: wait\n# CHECK-SAME: b = 2\n# CHECK-SAME: a = {{[0-9]}}", true),
            ("# CHECK: wait\n# CHECK-SAME: load", false),
            ("# CHECK: load\n# CHECK-NOT: wait\n# CHECK-LABEL: @g", true),
            ("# CHECK: load\n# CHECK-NOT: wait", false),
            ("# CHECK: @g\n# CHECK-LABEL: @f\n# CHECK-NEXT: add", true),
            ("# CHECK-DAG: load\n# CHECK-DAG: add\n# CHECK-NEXT: @g", true),
            ("# CHECK: load\n# CHECK-DAG: add", false),
        ] {
            assert_eq!(check(test, output).is_ok(), is_met, "{test}");
        }
    }
}
