//! Finds the formulas in Markdown as Jupyter does, and turns them into MathML.

use std::sync::LazyLock;

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use regex_lite::{Captures, Regex};

use super::highlight::escaped;

/// The parser recurses, so a formula is bounded. The deepest needs a large stack.
pub const LONGEST_FORMULA: usize = 2500;
/// A formula's number stands between two of these while the Markdown around it is read.
const SIGN: char = '\u{e000}';

/// This finds code, which is left alone, and each formula: a displayed one or else one in a line.
static FORMULA: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let kinds = r"(?:align|eqnarray|equation|gather|multline|split)\*?";
    let displayed = format!(
        r"\$\$(.+?)\$\$|\\?\\\[(.+?)\\?\\\]|(\\begin\{{equation\*?\}}.*?\\end\{{equation\*?\}}|\\begin\{{{kinds}\}}.*?\\end\{{{kinds}\}})"
    );
    let in_a_line = r"\$((?:[^$\n]|\n[^$\n])+)\$|\\?\\\((.+?)\\?\\\)";
    Regex::new(&format!(r"(?s)```.*?```|`[^`\n]*`|\\\$|{displayed}|{in_a_line}")).ok()
});
static STYLING: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r#" (style|href|id)="[^"<>]*""#).ok());

/// The converter knows these older spellings under other names.
const RESPELLINGS: [(&str, &str); 7] = [
    ("{eqnarray}", "{align}"),
    ("{eqnarray*}", "{align*}"),
    ("{split}", "{aligned}"),
    ("&=&", "&="),
    ("\\cr ", "\\\\ "),
    ("\\cr\n", "\\\\\n"),
    ("\\mbox", "\\text"),
];

/// Holds the HTML of the formulas that were taken out of a text.
pub struct Formulas(Vec<String>);

impl Formulas {
    /// Takes the formulas out, since Markdown would read their stars and dashes as its own.
    pub fn take_from(markdown: &str) -> (String, Self) {
        let (markdown, mut found) = (markdown.replace(SIGN, ""), Vec::new());
        let take = |whole: &Captures| {
            let Some((group, latex)) = (1..=5).find_map(|group| Some((group, whole.get(group)?)))
            else {
                return whole[0].to_owned();
            };
            let display = if group <= 3 { MathDisplay::Block } else { MathDisplay::Inline };
            found.push(
                as_mathml(latex.as_str(), display)
                    .unwrap_or_else(|| format!("<code>{}</code>", escaped(&whole[0]))),
            );
            format!("{SIGN}{}{SIGN}", found.len() - 1)
        };
        let rest =
            FORMULA.as_ref().map_or(markdown.clone(), |it| it.replace_all(&markdown, take).into());
        (rest, Self(found))
    }

    /// Puts each formula back once. A link's address may have repeated its number.
    pub fn put_into(mut self, html: &str) -> String {
        let mut part = |(at, text): (usize, &str)| match text.parse().ok().filter(|_| at % 2 == 1) {
            Some(number) => self.0.get_mut::<usize>(number).map(std::mem::take).unwrap_or_default(),
            None => text.to_owned(),
        };
        html.split(SIGN).enumerate().map(&mut part).collect()
    }
}

fn as_mathml(latex: &str, display: MathDisplay) -> Option<String> {
    let mut latex =
        RESPELLINGS.iter().fold(latex.to_owned(), |latex, (old, new)| latex.replace(old, new));
    if latex.contains("\\tag")
        && !latex.contains("\\begin{align")
        && !latex.contains("\\begin{equation")
    {
        latex = format!("\\begin{{equation}}{latex}\\end{{equation}}");
    }
    let config = MathCoreConfig { allow_unreliable_rendering: true, ..MathCoreConfig::default() };
    let converter = LatexToMathML::new(config).ok().filter(|_| latex.len() <= LONGEST_FORMULA)?;
    let converted = converter.convert_with_local_state(&latex, display).ok()?;
    Some(STYLING.as_ref()?.replace_all(&converted.mathml, "").into())
}
