//! Writes a page as SVG.

use askama::filters::{Html, escape};

use super::page::{Mark, Page};

pub fn render(Page { width, height, marks }: &Page) -> String {
    let mut out = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" \
         viewBox=\"0 0 {width:.0} {height:.0}\" font-family=\"Helvetica, Arial, sans-serif\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n"
    );
    let colour = |grey: &f32| format!("#{}", format!("{:02x}", (grey * 255.0) as u8).repeat(3));
    let dashes = |length: f32| format!(" stroke-dasharray=\"{length:.2}\"");
    for mark in marks {
        out += &match mark {
            Mark::Line { from: (x1, y1), to: (x2, y2), width, grey, dotted } => format!(
                "<path d=\"M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}\" stroke=\"{}\" stroke-width=\"{width:.2}\"{}/>\n",
                colour(grey),
                if *dotted { dashes(2.0 * width) } else { String::new() }
            ),
            Mark::Patch { corner: (x, y), size: (width, height), grey } => format!(
                "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" fill=\"{}\"/>\n",
                colour(grey)
            ),
            Mark::Text { at: (x, y), size, grey, bold, text } => {
                let Ok(text) = escape(text, Html);
                format!(
                    "<text x=\"{x:.1}\" y=\"{y:.1}\" font-size=\"{size:.1}\" fill=\"{}\"{}>{text}</text>\n",
                    colour(grey),
                    if *bold { " font-weight=\"bold\"" } else { "" }
                )
            }
        };
    }
    out + "</svg>\n"
}
