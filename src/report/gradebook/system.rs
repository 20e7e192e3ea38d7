//! Describes what each system's gradebook looks like.

use crate::files::sheet::{Row, Sheet, key};
use crate::model::Student;
use crate::model::identity::{Lms, id_key};

#[derive(Clone, Copy, PartialEq)]
pub enum System {
    Canvas,
    Moodle,
    Brightspace,
    Blackboard,
}

/// These are Moodle's "Grade" in some of its languages. In others, --column names it.
const MOODLE_GRADE: &[&str] =
    &["grade", "bewertung", "note", "calificación", "cijfer", "valutazione", "nota"];
/// Columns with these headings hold no marks.
const NOT_MARKS: &str = "student id sisuserid sisloginid integrationid section rootaccount notes lastname firstname username studentid lastaccess availability";

impl System {
    pub fn header_wanted(self) -> &'static str {
        match self {
            Self::Canvas => "Canvas's columns `Student` and `ID`",
            Self::Moodle => {
                "the `Grade` column of Moodle's grading worksheet (in another language, name it with --column)"
            }
            Self::Brightspace => "Brightspace's column `OrgDefinedId` or `Username`",
            Self::Blackboard => "Blackboard's column `Username`",
        }
    }

    pub fn is_header(self, row: &Row, column: Option<&str>) -> bool {
        let has_grade =
            || row.find(MOODLE_GRADE).is_some() || row.iter().any(|cell| Some(cell) == column);
        match self {
            Self::Moodle => row.iter().count() > 2 && has_grade(),
            _ => !self.key_columns(row).is_empty(),
        }
    }

    /// Lists the columns that identify a student, the system's own key first.
    pub fn key_columns(self, header: &Row) -> Vec<usize> {
        let names: &[&str] = match self {
            Self::Canvas => &["id", "sisuserid", "sisloginid"],
            Self::Moodle => &["emailaddress", "idnumber", "username"],
            Self::Brightspace => &["username", "orgdefinedid", "email"],
            Self::Blackboard => &["username", "studentid"],
        };
        let identifier = (self == Self::Moodle).then(|| header.find(&["identifier"]).unwrap_or(0));
        identifier.into_iter().chain(names.iter().filter_map(|name| header.find(&[name]))).collect()
    }

    /// Reads a key column's cell as an id. Moodle translates the word in "Participant 12".
    pub fn id(self, cell: &str, is_first_key: bool) -> String {
        let digits = &cell[cell.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
        let is_participant = self == Self::Moodle && is_first_key && !digits.is_empty();
        id_key(if is_participant { digits } else { cell })
    }

    /// Tells whether the id of a student from `lms` can stand in a key column. Numbers that mean
    /// something else could match by chance.
    pub fn knows_ids_of(self, lms: Option<Lms>, is_first_key: bool) -> bool {
        match lms {
            Some(Lms::Canvas) => self == Self::Canvas && is_first_key,
            Some(Lms::Moodle) => self == Self::Moodle && is_first_key,
            Some(Lms::Brightspace) => false,
            _ => true,
        }
    }

    /// Lists the columns that hold marks.
    pub fn grade_columns(self, header: &Row) -> Vec<usize> {
        let marked = header.columns(|heading| self.title(heading) != heading);
        match self {
            Self::Moodle => header.find(MOODLE_GRADE).into_iter().collect(),
            Self::Canvas | Self::Blackboard if marked.is_empty() => header.columns(|heading| {
                !heading.is_empty() && !NOT_MARKS.split(' ').any(|own| own == key(heading))
            }),
            _ => marked,
        }
    }

    /// Strips from a heading what the system adds to the assignment's title.
    pub fn title(self, heading: &str) -> &str {
        let cut = match self {
            Self::Canvas => heading
                .rsplit_once(" (")
                .filter(|(_, id)| id.trim_end_matches(')').parse::<u64>().is_ok()),
            Self::Moodle => None,
            Self::Brightspace => heading.rsplit_once(" Points Grade"),
            Self::Blackboard => heading.rsplit_once(" [").or(heading.rsplit_once('|')),
        };
        cut.map_or(heading, |(title, _)| title)
    }

    pub fn maximum(self, sheet: &Sheet, column: usize) -> Option<f64> {
        let after = |label: &str| {
            let (_, rest) = sheet.header.get(column).split_once(label)?;
            number(rest.trim_start_matches("up to").trim_start().split([' ', '>', ']']).next()?)
        };
        let is_maxima = |row: &&Row| key(row.get(0)) == "pointspossible";
        let maxima = sheet.header.find(&["maximumgrade"]).unwrap_or(column + 1);
        match self {
            Self::Canvas => number(sheet.rows.iter().find(is_maxima)?.get(column)),
            Self::Moodle => number(sheet.rows.first()?.get(maxima)),
            Self::Brightspace => after("MaxPoints:"),
            Self::Blackboard => after("Total Pts: "),
        }
    }

    pub fn over_maximum(self) -> &'static str {
        match self {
            Self::Brightspace => "turn on \"Can Exceed\" for it, or the bonus is cut off",
            _ => "raise it, or check after the import that no bonus was cut off",
        }
    }

    pub fn blank_header(self, title: &str) -> Vec<String> {
        let points = format!("{title} Points Grade");
        let headings = match self {
            Self::Canvas => vec!["Student", "ID", "Section", title],
            Self::Moodle => vec!["Identifier", "Full name", "Grade", "Last modified (grade)"],
            Self::Brightspace => vec!["Username", &points, "End-of-Line Indicator"],
            Self::Blackboard => vec!["Username", title],
        };
        headings.into_iter().map(Into::into).collect()
    }

    pub fn blank_row(self, student: &Student) -> Vec<String> {
        let known = self.knows_ids_of(student.lms, true).then_some(&student.id);
        let id = known.or(student.aliases.first()).cloned().unwrap_or_default();
        let name = student.name.clone().unwrap_or_default();
        match self {
            Self::Canvas => vec![name, id, String::new(), String::new()],
            Self::Moodle => vec![format!("Participant {id}"), name, String::new(), "-".into()],
            Self::Brightspace => vec![format!("#{id}"), String::new(), "#".into()],
            Self::Blackboard => vec![id, String::new()],
        }
    }
}

/// Reads a number that has a decimal point or a decimal comma.
pub fn number(cell: &str) -> Option<f64> {
    cell.replace(',', ".").parse().ok()
}
