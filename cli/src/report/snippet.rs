//! A message with its instructions underlined, as a compiler prints an error.

use annotate_snippets::{
    AnnotationKind, Group, Level, Origin, Renderer, Snippet, normalize_untrusted_str,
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
        let is_spread = marks.iter().any(|(other, ..)| other.file != site.file);
        let adjacent = |(a, ..): &Mark, (b, ..): &Mark| match (a.line, b.line) {
            (Some(above), Some(below)) => a.file == b.file && below - above <= 1,
            _ => true,
        };
        let snippets = marks
            .chunk_by(adjacent)
            .map(|run| snippet(run).path(is_spread.then(|| self.file_of(run[0].0))));
        let origin = match site.line {
            Some(line) => Origin::path(self.file_of(site))
                .line(line as usize)
                .char_column(site.column.unwrap_or(1) as usize),
            None => Origin::path(format!("{}:{}", self.path, site.place())),
        };
        let group = Group::with_title(title).element(origin).elements(snippets).elements(messages);
        Renderer::styled().term_width(200).render(&[group]) + "\n\n"
    }

    fn file_of(&self, site: &'a Site) -> &'a str {
        site.file.as_deref().unwrap_or(self.path)
    }
}

/// Consecutive lines of text, or any instructions of a code object.
fn snippet<'a>(marks: &[Mark<'a>]) -> Snippet<'a, annotate_snippets::Annotation<'a>> {
    let mut source = String::new();
    let mut annotations = Vec::new();
    for on_line in marks.chunk_by(|(a, ..), (b, ..)| (a.line, a.address) == (b.line, b.address)) {
        let site = on_line[0].0;
        let lead = if site.line.is_some() { "    ".into() } else { format!("{}:  ", site.place()) };
        let (before, statement, after) = match &site.written {
            Some(written) => {
                (written.before.trim_start(), &written.statement, written.after.as_str())
            }
            None => ("", &site.text, ""),
        };
        let start = source.len() + lead.len() + before.len();
        source.extend([&lead, before, statement, after, "\n"]);
        for &(_, label, kind) in on_line {
            annotations.push(
                kind.span(start..start + statement.len())
                    .label(Some(label).filter(|label| !label.is_empty())),
            );
        }
    }
    let line = marks[0].0.line;
    Snippet::source(source)
        .line_numbering(line.is_some())
        .line_start(line.unwrap_or(1) as usize)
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
