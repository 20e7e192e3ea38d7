//! Renders a student's Markdown and maths. Their HTML is shown as text, and nothing is linked or fetched.

use std::sync::LazyLock;

use math_core::{LatexToMathML, MathDisplay};
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use regex_lite::{Captures, Regex};

use super::highlight::escaped;

/// The parser of formulas recurses, so they are bounded, and read on a stack that fits the deepest.
const LONGEST_FORMULA: usize = 1500;
const STACK_BYTES: usize = 256 << 20;

/// This finds code, which is left alone, and the formulas that Jupyter takes and CommonMark does not.
static FORMULA: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let environment =
        r"\\begin\{(?:align|equation|gather)\*?\}.*?\\end\{(?:align|equation|gather)\*?\}";
    Regex::new(&format!(r"(?s)```.*?```|`[^`\n]*`|\\\$|\$\$.*?\$\$|\$([^$\n]+)\$|({environment})"))
        .ok()
});
static STYLING: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r#" (style|href|id)="[^"<>]*""#).ok());

pub fn render(markdown: &str) -> String {
    let rendered = std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        thread.spawn_scoped(scope, || to_html(markdown)).ok()?.join().ok()
    });
    rendered.unwrap_or_else(|| format!("<pre>{}</pre>", escaped(markdown)))
}

fn to_html(markdown: &str) -> String {
    let tidy = |found: &Captures| match (found.get(1), found.get(2)) {
        (Some(inline), _) => format!("${}$", inline.as_str().trim()),
        (_, Some(block)) => format!("$${}$$", block.as_str()),
        _ => found[0].to_owned(),
    };
    let markdown = FORMULA.as_ref().map_or(markdown.into(), |it| it.replace_all(markdown, tidy));
    let options = Options::ENABLE_MATH | Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH;
    let mut addresses = Vec::new();
    let events = Parser::new_ext(&markdown, options).map(|event| match event {
        Event::Html(markup) | Event::InlineHtml(markup) => Event::Text(markup),
        Event::InlineMath(latex) => Event::InlineHtml(formula(&latex, MathDisplay::Inline).into()),
        Event::DisplayMath(latex) => Event::InlineHtml(formula(&latex, MathDisplay::Block).into()),
        Event::SoftBreak => Event::HardBreak,
        Event::Start(Tag::HtmlBlock) => Event::Html("<pre>".into()),
        Event::End(TagEnd::HtmlBlock) => Event::Html("</pre>".into()),
        Event::Start(Tag::Link { dest_url, .. }) => {
            addresses.push(dest_url);
            Event::Text("".into())
        }
        Event::End(TagEnd::Link) => {
            Event::Text(format!(" ({})", addresses.pop().as_deref().unwrap_or_default()).into())
        }
        Event::Start(Tag::Image { .. }) => Event::Text("[picture: ".into()),
        Event::End(TagEnd::Image) => Event::Text("]".into()),
        // The page's own headings stay the largest.
        Event::Start(Tag::Heading { .. }) => Event::Html("<h4>".into()),
        Event::End(TagEnd::Heading(_)) => Event::End(TagEnd::Heading(HeadingLevel::H4)),
        Event::Start(Tag::Table(_)) => Event::Start(Tag::Table(Vec::new())),
        other => other,
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}

/// Gives MathML, or else the formula as it was typed.
fn formula(latex: &str, display: MathDisplay) -> String {
    let converted = (latex.len() <= LONGEST_FORMULA)
        .then(|| LatexToMathML::default().convert_with_local_state(latex, display).ok());
    match converted.flatten().zip(STYLING.as_ref()) {
        Some((converted, styling)) => styling.replace_all(&converted.mathml, "").into(),
        None => format!("<code>${}$</code>", escaped(latex)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn maths_is_read_as_jupyter_reads_it() {
        for text in
            ["$x^2$", "so $ x^2 $ and $y$", "$$\nx^2\n$$", "\\begin{align}\nx^2 &= 1\n\\end{align}"]
        {
            assert!(render(text).contains("<msup><mi>x</mi><mn>2</mn></msup>"), "{}", render(text));
        }
        assert_eq!(
            render("`$ x $` $\\nosuch<$"),
            "<p><code>$ x $</code> <code>$\\nosuch&#60;$</code></p>\n"
        );
    }

    #[test]
    fn nothing_of_a_students_becomes_an_active_element() {
        let tag = "<img src=x onerror=alert(1)>";
        let commands =
            ["text", "mathrm", "operatorname", "label", "eqref", "tag", "color", "mbox", "verb"];
        let formulas = commands
            .map(|name| format!("$$\\begin{{equation}}\\{name}{{\"'>{tag}}}\\end{{equation}}$$"));
        let others = [
            tag,
            "<script>\n\nalert(1)</script>",
            "[a](javascript:alert(1))",
            "![a](x)",
            "<http://a.example>",
        ];
        let active = Regex::new("<(img|script|a)[ >]|<[^>]* (on|src|href|style)").unwrap();
        for text in formulas.iter().map(String::as_str).chain(others) {
            assert!(!active.is_match(&render(text)), "{}", render(text));
        }
    }

    #[test]
    fn the_deepest_formulas_do_not_overflow_the_stack() {
        for (open, close) in [("{", "}"), ("\\hat", ""), ("x^{", "}"), ("\\left(", "")] {
            let depth = (LONGEST_FORMULA - 2) / (open.len() + close.len());
            let latex = format!("${} x{}$", open.repeat(depth), close.repeat(depth));
            assert!(render(&latex).starts_with("<p>"));
        }
    }
}
