//! Renders a student's Markdown and maths. Their HTML is shown as text, and nothing is linked or fetched.

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::highlight::escaped;
use super::maths::Formulas;
use crate::platform::on_large_stack;

/// A text that would have more parts than this is shown as it was typed, or it would stall a browser.
const MOST_PARTS: usize = 8000;

pub fn render(markdown: &str) -> String {
    on_large_stack(|| to_html(markdown))
        .flatten()
        .unwrap_or_else(|| format!("<pre>{}</pre>", escaped(markdown)))
}

fn to_html(markdown: &str) -> Option<String> {
    let (markdown, formulas) = Formulas::take_from(markdown);
    let parser = Parser::new_ext(&markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH);
    let events =
        Some(Vec::from_iter(parser.take(MOST_PARTS))).filter(|it| it.len() < MOST_PARTS)?;
    let mut addresses = Vec::new();
    let events = events.into_iter().map(|event| match event {
        Event::Html(markup) | Event::InlineHtml(markup) => Event::Text(markup),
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
        // A formula must never land in an attribute, and a language's name would be one.
        Event::Start(Tag::CodeBlock(_)) => Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)),
        other => other,
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    Some(formulas.put_into(&html))
}

#[cfg(test)]
mod tests {
    use regex_lite::Regex;

    use super::super::maths::LONGEST_FORMULA;
    use super::*;

    #[test]
    fn maths_is_read_as_jupyter_reads_it() {
        for text in [
            "$x^2$",
            "\\(x^2\\)",
            "$x^2\\ $",
            "$$a\n- x^2 \\tag{1}$$",
            "\\begin{eqnarray}x^2 &=& 1\\end{eqnarray}",
            "$$\\begin{split}x^2 \\cr \\mbox{a}\\end{split}$$",
            "so $ x^2 $ and $y$",
            "$$\nx^2\n$$",
            "\\begin{align}\nx^2 &= 1\n\\end{align}",
        ] {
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
            "~~~$\\text{a}$\n~~~",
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
