//! Writes pages as PDF, in the fonts that every reader has.

use encoding_rs::WINDOWS_1252;
use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, Str, TextStr};

use super::page::{Mark, Page};

const FONTS: [Name; 2] = [Name(b"Helvetica"), Name(b"Helvetica-Bold")];

pub fn render(pages: &[Page], title: &str) -> Result<Vec<u8>, char> {
    if let Some(lacking) = title.chars().find(|c| WINDOWS_1252.encode(&c.to_string()).2) {
        return Err(lacking);
    }
    let mut next = Ref::new(1);
    let (catalog, tree, fonts) = (next.bump(), next.bump(), [next.bump(), next.bump()]);
    let mut pdf = Pdf::new();
    pdf.catalog(catalog).pages(tree);
    pdf.document_info(next.bump()).title(TextStr(title));
    for (id, name) in fonts.into_iter().zip(FONTS) {
        pdf.type1_font(id).base_font(name).encoding_predefined(Name(b"WinAnsiEncoding"));
    }
    let mut ids = Vec::new();
    for page in pages {
        let (id, content) = (next.bump(), next.bump());
        let mut writer = pdf.page(id);
        writer.media_box(Rect::new(0.0, 0.0, page.width, page.height));
        writer.parent(tree).contents(content);
        writer.resources().fonts().pairs(FONTS.into_iter().zip(fonts));
        writer.finish();
        pdf.stream(content, &paint(page).finish());
        ids.push(id);
    }
    pdf.pages(tree).count(ids.len() as i32).kids(ids);
    Ok(pdf.finish())
}

fn paint(page: &Page) -> Content {
    let mut content = Content::new();
    // PDF counts upwards from the foot of the page.
    let round = |length: f32| (length * 100.0).round() / 100.0;
    let place = |&(x, y): &(f32, f32)| (round(x), round(page.height - y));
    for mark in &page.marks {
        match mark {
            Mark::Line { from, to, width, grey, dotted } => {
                let ((x1, y1), (x2, y2)) = (place(from), place(to));
                content.set_dash_pattern(dotted.then_some(round(2.0 * width)), 0.0);
                content.set_line_width(round(*width)).set_stroke_gray(*grey);
                content.move_to(x1, y1).line_to(x2, y2).stroke();
            }
            Mark::Patch { corner, size, grey } => {
                let (x, y) = place(corner);
                content.set_fill_gray(*grey);
                content.rect(x, y, round(size.0), -round(size.1)).fill_nonzero();
            }
            Mark::Text { at, size, grey, bold, text } => {
                let (x, y) = place(at);
                content.set_fill_gray(*grey).begin_text();
                content.set_font(FONTS[usize::from(*bold)], round(*size)).next_line(x, y);
                content.show(Str(&WINDOWS_1252.encode(text).0)).end_text();
            }
        }
    }
    content
}
