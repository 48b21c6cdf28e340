//! A message with its instructions underlined, as a compiler prints an error.

use annotate_snippets::{
    Annotation, AnnotationKind, Group, Level, Renderer, Snippet, normalize_untrusted_str,
};

use super::Site;

/// A message about some instructions of one input.
pub struct Diagnostic<'a> {
    pub is_error: bool,
    /// The rule, or another short name.
    pub id: Option<&'a str>,
    pub title: String,
    pub path: &'a str,
    /// The instruction at fault, with its label.
    pub primary: (&'a Site, String),
    /// The instructions that explain it.
    pub context: Vec<(&'a Site, String)>,
    pub help: Vec<String>,
    pub notes: Vec<String>,
}

/// Marks further apart get a snippet each, since the lines between cost time to fold.
const MOST_FOLDED_LINES: u32 = 1000;
const MOST_INDENT: u32 = 200;

type Mark<'a> = (&'a Site, &'a str, AnnotationKind);

impl<'a> Diagnostic<'a> {
    /// A diagnostic that points at `site` and says no more.
    pub fn new(is_error: bool, title: String, path: &'a str, site: &'a Site) -> Diagnostic<'a> {
        let primary = (site, String::new());
        Diagnostic {
            is_error,
            id: None,
            title,
            path,
            primary,
            context: vec![],
            help: vec![],
            notes: vec![],
        }
    }

    /// The styled text, ending in a blank line.
    pub fn render(&self) -> String {
        let (site, label) = &self.primary;
        let mut marks: Vec<Mark> = vec![(site, label, AnnotationKind::Primary)];
        marks.extend(
            self.context
                .iter()
                .map(|(site, label)| (*site, label.as_str(), AnnotationKind::Context)),
        );

        let mut title =
            if self.is_error { Level::ERROR } else { Level::WARNING }.primary_title(&self.title);
        if let Some(id) = self.id {
            title = title.id(id);
        }
        let messages = (self.help.iter().map(|help| (Level::HELP, help.clone())))
            .chain(marks.iter().flat_map(|mark| provenance(mark.0)).map(|note| (Level::NOTE, note)))
            .chain(self.notes.iter().map(|note| (Level::NOTE, note.clone())))
            .map(|(level, text)| level.message(normalize_untrusted_str(&text)))
            .collect::<Vec<_>>();

        marks.sort_by_key(|(site, ..)| (&site.file, site.line, site.address));
        let is_near = |(a, ..): &Mark, (b, ..): &Mark| match (a.line, b.line) {
            (Some(above), Some(below)) => a.file == b.file && below - above <= MOST_FOLDED_LINES,
            _ => true,
        };
        let mut runs: Vec<&[Mark]> = marks.chunk_by(is_near).collect();
        runs.sort_by_key(|run| run.iter().all(|mark| mark.2 != AnnotationKind::Primary));
        let snippets = runs.into_iter().map(|run| match run[0].0 {
            Site { line: None, .. } => snippet(run).path(format!("{}:{}", self.path, site.place())),
            Site { file, .. } => snippet(run).path(file.as_deref().unwrap_or(self.path)),
        });
        let group = Group::with_title(title).elements(snippets).elements(messages);
        let text = Renderer::styled().term_width(200).render(&[group]);
        (if site.line.is_some() { text } else { without_line_and_column(&text) }) + "\n\n"
    }
}

/// The renderer puts a line and a column after the path on the second line. An address has neither.
fn without_line_and_column(text: &str) -> String {
    let mut lines: Vec<&str> = text.lines().collect();
    lines[1] = lines[1].rsplitn(3, ':').last().unwrap_or_default();
    lines.join("\n")
}

/// Lines near each other in one file, or any instructions of a code object.
fn snippet<'a>(marks: &[Mark<'a>]) -> Snippet<'a, Annotation<'a>> {
    let first_line = marks[0].0.line;
    let (mut source, mut annotations, mut next_line) =
        (String::new(), Vec::new(), first_line.unwrap_or(1));
    for on_line in marks.chunk_by(|(a, ..), (b, ..)| (a.line, a.address) == (b.line, b.address)) {
        let site = on_line[0].0;
        // The renderer folds the lines between marks away, unless there is only one.
        match site.line.map_or(0, |line| line.saturating_sub(next_line).min(MOST_FOLDED_LINES)) {
            1 => source += "...\n",
            gap => source += &"\n".repeat(gap as usize),
        }
        next_line = site.line.unwrap_or(0).saturating_add(1);
        let indent = " ".repeat(
            site.column.map_or(0, |column| column.saturating_sub(1).min(MOST_INDENT)) as usize,
        );
        let (before, statement, after) = match &site.written {
            Some(written) => {
                (written.before.replace('\t', " "), &written.statement, written.after.as_str())
            }
            None if site.line.is_none() => (format!("{}:  ", site.place()), &site.text, ""),
            None => (indent, &site.text, ""),
        };
        let start = source.len() + before.len();
        source.extend([&before, statement, after, "\n"]);
        for &(_, label, kind) in on_line {
            annotations.push(
                kind.span(start..start + statement.len())
                    .label(Some(label).filter(|label| !label.is_empty())),
            );
        }
    }
    Snippet::source(source)
        .line_numbering(first_line.is_some())
        .line_start(first_line.unwrap_or(1) as usize)
        .annotations(annotations)
}

/// How an instruction came to be, where its line does not show that.
fn provenance(site: &Site) -> impl Iterator<Item = String> {
    let expansion = (!site.expansions.is_empty()).then(|| {
        let steps = site
            .expansions
            .iter()
            .map(|step| format!("\n{}, {}: {}", step.description, step.site, step.site.text));
        format!("{site} is `{}`{}", site.text, steps.collect::<String>())
    });
    let compiled =
        site.compiled_from.as_ref().map(|source| format!("{site} was compiled from {source}"));
    expansion.into_iter().chain(compiled)
}
